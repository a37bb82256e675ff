# The tree policies: which move a tree search follows at a node. docs/methods.md has the formulas.

cdef enum:
    KNOWN_LOGS = 4096

cdef float PRIOR_TEMPERATURE = 2  # points

cdef struct TreePolicy:
    float exploration, win_points
    float rave  # the visits at which a node's own mean counts as much as its all-moves-as-first mean; or 0
    float trust  # the visits that the scorer's opinion counts as

cdef struct Selection:
    int index
    float expected  # the move's merit by the scorer
    float cost  # of exploring: the points by which it is behind the best move, as far as is known

cdef float[KNOWN_LOGS] LOGS
for visits in range(1, KNOWN_LOGS):
    LOGS[visits] = logf(visits)


cdef inline float mean_merit(const TreePolicy* policy, const Node* node) noexcept nogil:
    return node.lead + policy.win_points * node.win


cdef inline float with_rave(const TreePolicy* policy, const Node* node, float merit) noexcept nogil:
    if not node.amaf_visits:
        return merit
    return merit + sqrtf(policy.rave / (3 * node.visits + policy.rave)) * (node.amaf_merit - merit)


cdef Selection by_ucb1(const TreePolicy* policy, Node** children, int count, Generator* generator) noexcept nogil:
    """An untried move if there is one, or else the highest upper bound. RAVE's mean stands in for a first try."""
    cdef int[MAX_MOVES] untried
    cdef int i, untried_count = 0, best = 0
    cdef float bound, highest = -INFINITY, logarithm
    cdef const Node* node
    for i in range(count):
        node = children[i]
        if not (node.visits or node.amaf_visits):
            untried[untried_count] = i
            untried_count += 1
            continue
        logarithm = LOGS[node.available] if node.available < KNOWN_LOGS else logf(node.available)
        bound = with_rave(policy, node, mean_merit(policy, node))
        bound += policy.exploration * sqrtf(logarithm / max(node.visits, 1))
        best = i if bound > highest else best
        highest = max(bound, highest)
    return Selection(untried[random_below(generator, untried_count)] if untried_count else best, 0, 0)


cdef Selection by_puct(const TreePolicy* policy, Node** children, const double* merits, const float* lucks,
                       int count) noexcept nogil:
    """`merits` are the scorer's, in this world. A node corrects them by how its results have differed from them."""
    cdef float[MAX_MOVES] priors, surprises
    cdef float top = -INFINITY, total = 0, visits = 0, shared = 0, best = -INFINITY, highest = -INFINITY, value, bound
    cdef Selection chosen = Selection(0, 0, 0)
    cdef const Node* node
    cdef int i
    for i in range(count):
        top = max(top, <float>merits[i])
        visits += children[i].visits
        surprises[i] = mean_merit(policy, children[i]) - lucks[i] - children[i].expected
        shared += children[i].visits * surprises[i]
    shared /= max(visits, 1)
    for i in range(count):
        priors[i] = expf((merits[i] - top) / PRIOR_TEMPERATURE)
        total += priors[i]
    for i in range(count):
        node = children[i]
        value = node.visits * (surprises[i] - shared) / max(node.visits + policy.trust, 1)
        value = with_rave(policy, node, merits[i] + shared + value)
        bound = value + policy.exploration * priors[i] / total * sqrtf(visits) / (1 + node.visits)
        best = max(best, value)
        if bound > highest:
            highest, chosen = bound, Selection(i, merits[i], -value)
    chosen.cost += best
    return chosen
