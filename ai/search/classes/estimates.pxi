# A line's worth: the evaluator's prior, and each step's change to it, shrunk by how few worlds bear that out.
#
# A round has two steps. What draws and rivals do to the value is mostly luck. What the seat then finds at its own
# choices is mostly the evaluator's error, so a few worlds measure it. Later rounds find less error, and let in more
# luck. docs/methods.md has the formulas, and how these constants were fitted.

cdef double[2] SHRINKAGE = [7.5, 1.5]  # for a round's steps: the worlds, in units of `trust`, at which one counts half
cdef double LATER_ROUNDS = 1.75  # the power of the round by which that grows
cdef double SPREAD = 3.0  # points by which two lines differ in one step of one world, while there are too few to tell
cdef double PRIOR_ERROR = 1.2  # points by which the network misjudges a gap; docs/library.md says how it was measured
cdef double ERROR_SHARE = 0.12  # the variance of a gap's whole error, over that of its result in the first horizon
cdef double HALF_FOUND_WORLDS = 25, FINDING_POWER = 0.7


@cython.final
cdef class Estimates:
    """From all threads' trials so far. Two lines can be compared if they have met the same worlds."""

    cdef list lines, trials
    cdef double trust
    cdef int steps
    cdef double weights[STEPS]  # for the entrants

    def __cinit__(self, lines, entrants, trials, double trust):
        self.lines, self.trials, self.trust = list(lines), list(trials), trust
        if any([(<Trials?>part).count != len(self.lines) for part in self.trials]):
            raise ValueError("the trials are of other lines")
        cdef StepTotals totals = StepTotals(0, 0, SeatValue(0, 0))
        cdef int step
        for step in range(STEPS):
            unfinished = 0
            for line in entrants:
                totals = self.pooled(self.checked(line), step)
                unfinished += totals.worlds - totals.ended
            if not totals.worlds:
                break
            # Where the game had ended in every world, no prior is needed. But a late round has only some worlds.
            is_exact = not unfinished and totals.worlds == self.pooled(self.checked(line), 0).worlds
            shrinkage = 0 if is_exact else trust * SHRINKAGE[step % 2] * pow(1 + step // 2, LATER_ROUNDS)
            self.weights[step], self.steps = 1 / (totals.worlds + shrinkage), step + 1

    cdef int checked(self, object line) except -1:
        return range(len(self.lines))[line]

    cdef StepTotals pooled(self, int line, int step) noexcept:
        cdef StepTotals total = StepTotals(0, 0, SeatValue(0, 0))
        cdef const StepTotals* own
        for part in self.trials:
            own = &(<Trials>part).lines[line].totals[step]
            total = StepTotals(total.worlds + own.worlds, total.ended + own.ended, added(total.change, own.change, 1))
        return total

    def worlds(self, line):
        return <u64>self.pooled(self.checked(line), 0).worlds

    def changes(self, line):
        """What each step adds to its lead."""
        cdef int index = self.checked(line), step
        return [self.pooled(index, step).change.lead * self.weights[step] for step in range(self.steps)]

    def value(self, line):
        """Its lead and its chance of winning. With luck taken off, that may stray a little outside 0 to 1."""
        cdef int index = self.checked(line), step
        cdef double win = self.lines[index].win
        for step in range(self.steps):
            win += self.pooled(index, step).change.win * self.weights[step]
        return self.lines[index].lead + sum(self.changes(index)), win

    def scatters(self, line, beside):
        """For each step, the summed squares of how the gap between two lines' changes strays from its mean."""
        cdef int one = self.checked(line), other = self.checked(beside), step
        cdef double squares
        cdef StepTotals own
        cdef list found = []
        for step in range(self.steps * (one != other)):
            own = self.pooled(one, step)
            squares = -(own.change.lead - self.pooled(other, step).change.lead) ** 2 / own.worlds
            for part in self.trials:
                squares += (<Trials>part).scatter(one, other).steps[step]
            found.append(max(squares, 0))
        return found

    def uncertainty(self, line, beside):
        """The standard error of the gap between two leads. Without any world, it is the prior's usual error."""
        cdef double variance = 0, squares
        cdef int step
        for step, squares in enumerate(self.scatters(line, beside)):
            variance += self.weights[step] ** 2 * (squares + SPREAD ** 2)
        return sqrt(variance) if self.steps else PRIOR_ERROR * (line != beside)

    def doubt(self, line, beside, double win_points):
        """About how far more worlds may yet move the gap between two merits: most for lines that play most unalike."""
        cdef int one = self.checked(line), other = self.checked(beside)
        cdef SeatValue squares = SeatValue(0, 0), total = SeatValue(0, 0)
        cdef double worlds = self.pooled(one, 0).worlds
        cdef Trials part
        if one == other or not worlds:
            return 0.0 if one == other else INFINITY
        for part in self.trials:
            squares = added(squares, part.scatter(one, other).early, 1)
            total = added(total, added(part.lines[one].early, part.lines[other].early, -1), 1)
        cdef double spread = sqrt(max(squares.lead - total.lead ** 2 / worlds, 0) / worlds)
        spread += win_points * sqrt(max(squares.win - total.win ** 2 / worlds, 0) / worlds)
        return spread * sqrt(ERROR_SHARE / (1 + pow(worlds / HALF_FOUND_WORLDS, FINDING_POWER)))
