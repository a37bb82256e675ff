"""The seats' play inside a world: a quick choice of a whole line, from what the mover can see."""

cimport cython

from forest_shuffle.ai.search.choices cimport draws_to_sure_end, ends_line, list_choices, make_obvious_moves
from forest_shuffle.ai.search.evaluators cimport Outlook, merit_of
from forest_shuffle.ai.search.habits cimport Habit, habit_for, hoped_growth, keep_promising, note_growth, note_merits
from forest_shuffle.engine.chance cimport scramble
from forest_shuffle.engine.deck cimport make_blind
from forest_shuffle.engine.knowledge cimport Witness, copy_knowledge
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.state cimport copy_table
from forest_shuffle.engine.twins cimport twin_key

cdef double NO_HOPE = -1e300


cdef inline u64 occasion_at(const State* state, u64 occasion) noexcept nogil:
    return scramble(occasion + state.turn.step + (state.turn.owed << 8))


@cython.final
cdef class Pilot:
    """An occasion is a number that is equal for like moments of different worlds."""

    def __cinit__(self, Scout scout not None):
        self.scout = scout

    cdef void finish(self, Route* route, const State* state, const Knowledge* knowledge, u64 occasion,
                     bint careful) noexcept nogil:
        """Follows the route's first move with the best move at each step, and judges where that leads."""
        cdef State* ahead = &self.ahead
        cdef Witness witness = Witness(&self.recalled, NULL)
        cdef Witness* reporting = NULL
        cdef Outlook outlook
        cdef MoveCode move = route.moves[0]
        cdef int seat = state.turn.mover, count
        if self.scout.evaluator.reads_history:
            copy_knowledge(&self.recalled, knowledge)
            knowledge, reporting = &self.recalled, &witness
        copy_table(ahead, state)
        make_blind(ahead)
        occasion += twin_key(move)
        route.length = 1
        while True:
            apply_move(ahead, move, reporting)
            if ends_line(ahead, 0) or route.length == LONGEST_ROUTE:
                break
            count = list_choices(ahead, self.scout.moves)
            if count > 1:
                occasion = occasion_at(ahead, occasion)
                count = keep_promising(&self.habits, occasion, self.scout.moves, count, careful)
            self.scout.best = 0
            if count > 1:
                self.scout.weigh_moves(ahead, knowledge, count)
                note_merits(&self.habits, occasion, self.scout.moves, self.scout.merits, count)
            move = route.moves[route.length] = self.scout.moves[self.scout.best]
            route.length += 1
            if count > 1 and self.scout.verdicts[self.scout.best].complete:
                route.merit, route.win = self.scout.merits[self.scout.best], self.scout.verdicts[self.scout.best].win
                return
        make_obvious_moves(ahead, reporting, self.scout.scratch)
        self.scout.judge(ahead, knowledge, seat, draws_to_sure_end(state), &outlook)
        route.merit, route.win = merit_of(&outlook, state.players, seat, self.scout.win_points), outlook.wins[seat]

    cdef void choose(self, Route* best, const State* state, const Knowledge* knowledge, u64 occasion,
                     bint careful) noexcept nogil:
        """Finishes the best first move or two, since a play's merit before its payment is only a rough guide.

        A search learns most from its own seat's choices, so only those are `careful`. Others follow habit more, and
        take a move that has been far the best without judging it.
        """
        cdef Route route
        cdef Habit* habit
        cdef int count = list_choices(state, self.scout.moves), i, first
        best.length, best.moves[0], best.judged = 1, self.scout.moves[0], False
        if count == 1:
            return
        occasion = occasion_at(state, occasion)
        count = keep_promising(&self.habits, occasion, self.scout.moves, count, careful)
        best.moves[0] = self.scout.moves[0]
        if count == 1 and not careful:
            return
        best.judged, best.merit, best.win = True, NO_HOPE, 0
        self.scout.weigh_moves(state, knowledge, count)
        for i in range(count):
            self.firsts[i], self.merits[i], self.hopes[i] = self.scout.moves[i], self.scout.merits[i], NO_HOPE
            if not self.scout.verdicts[i].weighed:
                continue
            if not self.scout.verdicts[i].complete:
                habit = habit_for(&self.habits, occasion, self.firsts[i])
                self.merits[i] += habit.growth
                self.hopes[i] = self.merits[i] + careful * hoped_growth(habit)
            elif self.merits[i] > best.merit:
                best.moves[0], best.merit, best.win = self.firsts[i], self.merits[i], self.scout.verdicts[i].win
        for _ in range(1 + careful):
            first = 0
            for i in range(count):
                first = i if self.hopes[i] > self.hopes[first] else first
            if self.hopes[first] <= best.merit:
                break
            route.moves[0], route.judged, self.hopes[first] = self.firsts[first], True, NO_HOPE
            self.finish(&route, state, knowledge, occasion, careful)
            habit = habit_for(&self.habits, occasion, self.firsts[first])
            note_growth(habit, route.merit - self.merits[first] + habit.growth)
            self.merits[first] = route.merit
            if route.merit > best.merit:
                best[0] = route
        note_merits(&self.habits, occasion, self.firsts, self.merits, count)
