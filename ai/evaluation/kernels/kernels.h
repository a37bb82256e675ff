/* The NNUE's inner loops. `plain.h` says what each does, and the other forms must agree with it. */
#include "engine/intrinsics.h"

#if defined(FS_AVX2)
#include "avx2.h"
#elif defined(FS_NEON)
#include "neon.h"
#else
#include "plain.h"
#endif

#if defined(FS_AVX2) && defined(__GNUC__) && !defined(FS_WITHOUT_AVX512)
#include "avx512.h"
#endif
