"""Targets from search: a few lines from one decision, each played a round on in the same worlds.

A choice rests on the gaps between lines, and these are measured with far less noise than a single position's worth.
"""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memset

from forest_shuffle.ai.search.choices cimport draws_to_sure_end, list_choices, make_obvious_moves
from forest_shuffle.ai.search.evaluators cimport Outlook
from forest_shuffle.ai.search.playout cimport Opinion
from forest_shuffle.engine.cardset cimport any_card, pop_card, without
from forest_shuffle.engine.chance cimport random_below, random_bits, random_gumbel
from forest_shuffle.engine.deck cimport make_blind
from forest_shuffle.engine.knowledge cimport copy_knowledge, seen_by
from forest_shuffle.engine.rules cimport apply_move
from forest_shuffle.engine.sampling cimport close_deck
from forest_shuffle.engine.state cimport ON_DEMAND, State, copy_table
from forest_shuffle.engine.vocabulary cimport *

cdef enum:
    WORLDS = 3
    WINDOW = 9  # points behind the best move that leave nothing to learn

FORK_BYTES, GLIMPSE_BYTES = sizeof(Fork), sizeof(Glimpse)


cdef CardSet seen_by_nobody(const Table* table, const Setup* setup) noexcept nogil:
    cdef CardSet cards = setup.cards
    cdef int seat
    for seat in range(table.state.players):
        cards = without(cards, seen_by(&table.knowledge, seat))
    return cards


cdef void reshuffle(Table* world, const Table* table, CardSet cards, int pile, Generator* generator) noexcept nogil:
    """The rivals keep their true hands, so the targets teach what players really hold. The network never sees them."""
    cdef State* state = &world.state
    copy_table(state, &table.state)
    copy_knowledge(&world.knowledge, &table.knowledge)
    state.deck.mode, state.deck.pool = ON_DEMAND, 0
    while any_card(cards):
        state.cards[state.deck.pool] = pop_card(&cards)
        state.deck.pool += 1
    close_deck(state, pile, generator)


@cython.final
cdef class Forker:
    def __cinit__(self, NetEvaluator net not None, double win_points):
        self.net, self.scout = net, Scout(net, win_points)
        self.playout = Playout(self.scout)

    cdef int pick_routes(self, const Table* table, Generator* generator) noexcept nogil:
        """Some of the better first moves, each finished as the network would. The best comes first."""
        cdef double[MAX_MOVES] hopes
        cdef bint[BRANCHES] complete
        cdef u64 occasion
        cdef int count = list_choices(&table.state, self.scout.moves), found = 0, i, pick
        self.scout.weigh_moves(&table.state, &table.knowledge, count)
        for i in range(count):
            hopes[i] = self.scout.merits[i] + 1.5 * random_gumbel(generator)
            if not self.scout.verdicts[i].weighed or self.scout.merits[i] < self.scout.merits[self.scout.best] - WINDOW:
                hopes[i] = -INFINITY
        pick = self.scout.best
        while found < BRANCHES and hopes[pick] > -INFINITY:
            self.routes[found].length, self.routes[found].moves[0] = 1, self.scout.moves[pick]
            self.routes[found].merit, complete[found] = self.scout.merits[pick], self.scout.verdicts[pick].complete
            hopes[pick] = -INFINITY
            for i in range(count):  # so that one face's places do not crowd out other plays
                hopes[i] -= 3 * (self.scout.moves[i] >> 8 == self.routes[found].moves[0] >> 8)
            for i in range(count):
                pick = i if hopes[i] > hopes[pick] else pick
            found += 1
        for i in range(found if found > 1 else 0):
            if not complete[i]:
                occasion = random_bits(generator)
                self.playout.pilot.finish(&self.routes[i], &table.state, &table.knowledge, occasion, True)
            if self.routes[i].merit > self.routes[0].merit:
                self.routes[0], self.routes[i] = self.routes[i], self.routes[0]
        return found

    cdef bint look(self, Glimpse* glimpse, const Table* table, const Route* route, int moves) noexcept nogil:
        """After so many of the route's moves. Returns whether the network was asked, as it is until the game ends."""
        cdef Outlook outlook
        cdef State* blind = &self.scout.blind
        cdef int seat = table.state.turn.mover, players = table.state.players, i
        copy_table(blind, &table.state)
        make_blind(blind)
        for i in range(moves):
            apply_move(blind, route.moves[i], NULL)
        make_obvious_moves(blind, NULL, self.scout.scratch)
        self.scout.judge(blind, &table.knowledge, seat, draws_to_sure_end(&table.state), &outlook)
        memset(glimpse, 0, sizeof(Glimpse))
        glimpse.players, glimpse.used = players, 1
        self.net.write_latest(&glimpse.features, glimpse.now, seat, players)
        return self.scout.asked_evaluator

    cdef bint compare(self, Fork* fork, const Table* table, const Setup* setup, Generator* generator) noexcept nogil:
        """Returns whether the decision made a fork."""
        cdef int count = self.pick_routes(table, generator), turn, i
        cdef Opinion[2] opinions
        if count < 2:
            return False
        for i in range(count):
            if not self.look(&fork.ends[i], table, &self.routes[i], self.routes[i].length):
                return False
        for i in range(count, BRANCHES):
            fork.ends[i] = fork.ends[i - 1]
            fork.ends[i].used = 0
        i = random_below(generator, count)
        self.look(&fork.opening, table, &self.routes[i], 1)
        fork.opening.target = i
        cdef CardSet unseen = seen_by_nobody(table, setup)
        self.playout.begin(table, unseen)
        for _ in range(WORLDS):
            reshuffle(&self.playout.world, table, unseen, setup.pile, generator)
            self.playout.enter_world()
            for turn in range(count):
                i = self.playout.in_turn(turn, count)
                self.playout.play_on(i, self.routes[i].moves, self.routes[i].length, 1, opinions)
                fork.ends[i].target += opinions[1].lead / WORLDS
        return True
