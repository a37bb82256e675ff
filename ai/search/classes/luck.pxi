# The luck of the cards in a whole game, as AIVAT's correction for chance. docs/methods.md has the formula.
#
# This is the referee's work: it reads every hand, and no bot is given it. A term has a mean of zero only if its chances
# are exactly right, and its outcome bears on nothing that its values rest on. So cards are weighed one by one, with
# those still to be weighed counted but not named. A drawn card can sway no decision before its holder's next one, so
# it is weighed only then, when more is known of what it is worth.

# Any values would leave the mean at zero. These left the least variance in games of `net` against `hard`.
cdef double[2] LOOKAHEAD_WEIGHTS = [0.9, 0.6]  # at a turn's start, and at its second draw
cdef double WINTER_LOOKAHEAD_WEIGHT = 0.4, WINTER_WEIGHT = 0.92
cdef double HAND_WEIGHT = 0.75

cdef enum:  # where a card off the deck lies after the move; a seat's number stands for its hand
    IN_CLEARING = MAX_PLAYERS
    CLEARED_AWAY

cdef struct Arrival:  # a card that has left the deck, and is still to be weighed
    u8 card, place, mover


cdef void set_named(Table* table, u32 card, int place, bint named) noexcept nogil:
    cdef CardSet* holder = &table.knowledge.gone if place == CLEARED_AWAY else &table.state.clearing
    cdef CardSet* seen = &table.knowledge.shown
    if place < IN_CLEARING:
        holder, seen = &table.state.seats[place].hand, &table.knowledge.memories[place].drawn
    if named:
        add_card(holder, card)
        add_card(seen, card)
    else:
        drop_card(holder, card)
        drop_card(seen, card)


@cython.final
cdef class LuckMeter:
    """`lookahead_cards` are compared with the one that came. More than four gain little for their time."""

    cdef int lookahead_cards
    cdef NetEvaluator net
    cdef RolloutPolicy policy
    cdef const Setup* setup
    cdef Table real  # the game, replayed
    cdef Table blind  # the same, with the arrivals unnamed
    cdef State ahead
    cdef CardSet unweighed  # with those removed unseen at the start: each is as likely to be the next one weighed
    cdef int arrival_count
    cdef Arrival arrivals[MAX_CARDS]
    cdef u32 events[MOST_EVENTS]
    cdef Forecast forecasts[MAX_CARDS]  # by twin, for the card being weighed
    cdef Results luck

    def __cinit__(self, Network network not None, u8 lookahead_cards=4):
        self.net, self.lookahead_cards = NetEvaluator(network), lookahead_cards
        self.policy = RolloutPolicy(MoveScorer(self.net, 0))

    cdef void copy_blind(self) noexcept nogil:
        copy_table(&self.blind.state, &self.real.state)
        copy_knowledge(&self.blind.knowledge, &self.real.knowledge)
        make_blind(&self.blind.state)

    cdef void forecast(self, Forecast* out) noexcept nogil:
        """With all hands known: the mean of the seats' views, and more of what each seat's hand adds to its own."""
        cdef State* state = &self.blind.state
        cdef Outlook seeing, guessing
        cdef CardSet hand
        cdef double share = 1.0 / state.players, extra = HAND_WEIGHT * (1 - share)
        cdef int viewer, seat
        memset(out, 0, sizeof(Forecast))
        for viewer in range(state.players):
            self.net.evaluate(state, &self.blind.knowledge, viewer, &seeing)
            out.sharpness += share * self.net.sharpness
            hand = state.seats[viewer].hand
            state.seats[viewer].hand = both(hand, self.blind.knowledge.memories[viewer].surely_held)
            self.net.evaluate(state, &self.blind.knowledge, viewer, &guessing)
            state.seats[viewer].hand = hand
            for seat in range(state.players):
                out.scores[seat] += share * seeing.scores[seat] + extra * (seeing.scores[seat] - guessing.scores[seat])

    cdef void judge_card(self, double* scores, u32 card, int place, int mover) noexcept nogil:
        """The scores that are expected with this card there, by those whom it concerns most."""
        cdef Outlook outlook
        cdef int players = self.blind.state.players, viewers = 1 if place < IN_CLEARING else 2, i, seat
        cdef const State* state = &self.blind.state
        set_named(&self.blind, card, place, True)
        if place == IN_CLEARING:
            state = &self.ahead
            copy_table(&self.ahead, &self.blind.state)
            make_obvious_moves(&self.ahead, NULL, self.policy.scorer.scratch)
        memset(scores, 0, players * sizeof(double))
        for i in range(viewers):
            self.net.evaluate(state, &self.blind.knowledge, (mover + i) % players, &outlook)
            for seat in range(players):
                scores[seat] += outlook.scores[seat] / viewers
        set_named(&self.blind, card, place, False)

    cdef double best_line_gain(self, int seat, u64 context) noexcept nogil:
        """What the mover's best line adds to its lead, if its turn began now and it held only its named cards."""
        cdef PolicyLine line
        cdef Outlook outlook
        copy_table(&self.ahead, &self.blind.state)
        self.ahead.turn.step, self.ahead.seats[seat].held = STEP_TURN, count_cards(self.ahead.seats[seat].hand)
        self.net.evaluate(&self.ahead, &self.blind.knowledge, seat, &outlook)
        self.policy.history.world += 1
        self.policy.salt = context
        self.policy.choose(&line, &self.ahead, &self.blind.knowledge, context)
        return line.merit - lead_of(outlook.scores, self.ahead.players, seat) if line.judged else 0

    cdef void weigh_card(self, u32 drawn, int place, int mover) noexcept nogil:
        """Every card that could have come is judged, so the mean is exact."""
        cdef Forecast* forecasts = self.forecasts
        cdef u8[MAX_CARDS] copies
        cdef u8[MAX_CARDS] twins
        cdef double[MAX_PLAYERS] mean = [0, 0, 0, 0, 0]
        cdef Forecast base
        cdef CardSet rest = self.unweighed
        cdef int players = self.blind.state.players, count = count_cards(rest), kinds = 0, i, seat
        cdef u32 card, twin
        cdef double chance
        memset(copies, 0, sizeof(copies))
        while any_card(rest):
            card = pop_card(&rest)
            twin = FIRST_TWIN[card]
            if not copies[twin]:
                self.judge_card(forecasts[twin].scores, card, place, mover)
                twins[kinds] = twin
                kinds += 1
            copies[twin] += 1
            for seat in range(players):
                mean[seat] += forecasts[twin].scores[seat] / count
        self.forecast(&base)
        if place < IN_CLEARING and self.blind.state.turn.step <= STEP_SECOND_DRAW:
            self.look_ahead(drawn, place, &base, mean)
        for i in range(kinds):
            twin = twins[i]
            shift(&forecasts[twin], &base, mean, players)
            chance = copies[twin] / <double>count
            add_forecast(&self.luck, &forecasts[twin], players, (twin == FIRST_TWIN[drawn]) - chance)

    cdef void look_ahead(self, u32 drawn, int seat, const Forecast* base, const double* mean) noexcept nogil:
        """What the network misses of a card shows when its holder looks for a line. That takes too long for all cards,
        so it is compared with a few picked at random, in a random order, which leaves the mean at zero.
        """
        cdef Generator generator = hash_cards(self.unweighed, 0)
        cdef u64 context = random_bits(&generator)
        cdef int players = self.blind.state.players, i
        cdef int turn = random_below(&generator, self.lookahead_cards + 1)
        cdef double weight, share = LOOKAHEAD_WEIGHTS[self.blind.state.turn.step]
        cdef Forecast forecast
        cdef u32 card
        if not self.lookahead_cards:
            return
        for i in range(self.lookahead_cards + 1):
            card = nth_card(self.unweighed, random_below(&generator, count_cards(self.unweighed)))
            card, weight = (drawn, 1.0) if i == turn else (card, -1.0 / self.lookahead_cards)
            forecast = self.forecasts[FIRST_TWIN[card]]
            shift(&forecast, base, mean, players)
            add_forecast(&self.luck, &forecast, players, -weight)
            set_named(&self.blind, card, seat, True)
            forecast.scores[seat] += share * self.best_line_gain(seat, context)
            set_named(&self.blind, card, seat, False)
            add_forecast(&self.luck, &forecast, players, weight)

    cdef void note_arrivals(self, const Witness* witness) noexcept nogil:
        cdef u32 kind, card, seat, place
        cdef int i
        for i in range(witness.events - self.events):
            kind, card, seat = event_kind(self.events[i]), card_of(self.events[i]), event_seat(self.events[i])
            if kind == DREW or kind == REVEALED:
                place = IN_CLEARING if has_card(&self.real.state.clearing, card) else CLEARED_AWAY
                self.arrivals[self.arrival_count] = Arrival(card, seat if kind == DREW else place, seat)
                self.arrival_count += 1

    cdef void weigh_arrivals(self) noexcept nogil:
        """Those that the mover can see."""
        cdef Arrival arrival
        cdef int i, waiting = 0
        self.copy_blind()
        for i in range(self.arrival_count):
            set_named(&self.blind, self.arrivals[i].card, self.arrivals[i].place, False)
        for i in range(self.arrival_count):
            arrival = self.arrivals[i]
            if arrival.place < IN_CLEARING and arrival.place != self.real.state.turn.mover:
                self.arrivals[waiting] = arrival
                waiting += 1
                continue
            self.weigh_card(arrival.card, arrival.place, arrival.mover)
            set_named(&self.blind, arrival.card, arrival.place, True)
            drop_card(&self.unweighed, arrival.card)
        self.arrival_count = waiting

    cdef void weigh_winters(self, Deck before) noexcept nogil:
        """`self.blind` has made the move blind, and `self.real` for real."""
        cdef double[WINTERS + 1] chances
        cdef Deck* deck = &self.blind.state.deck
        cdef int wanted = deck.unseen_draws, mover = self.blind.state.turn.mover, winters
        cdef double weight, gain
        cdef Forecast forecast
        winter_chances(chances, &before, self.setup.pile, wanted)
        for winters in range(WINTERS + 1):
            weight = WINTER_WEIGHT * ((winters == self.real.state.deck.winters) - chances[winters])
            if weight and winters == WINTERS:
                add_ending(&self.luck, &self.blind.state, weight)
            elif weight:
                suppose_winters(deck, &before, wanted, winters)
                self.forecast(&forecast)
                if self.blind.state.turn.step <= STEP_SECOND_DRAW:
                    gain = self.best_line_gain(mover, hash_cards(self.unweighed, deck.size << 8 | winters))
                    forecast.scores[mover] += WINTER_LOOKAHEAD_WEIGHT * gain
                add_forecast(&self.luck, &forecast, self.blind.state.players, weight)

    cdef void replay(self, MoveCode move) noexcept nogil:
        cdef Deck before = self.real.state.deck
        cdef Witness witness = Witness(&self.blind.knowledge, NULL)
        self.copy_blind()
        apply_move(&self.blind.state, move, &witness)
        witness = Witness(&self.real.knowledge, &self.events[0])
        apply_move(&self.real.state, move, &witness)
        if self.blind.state.deck.unseen_draws:
            self.weigh_winters(before)
            self.note_arrivals(&witness)
        if not is_over(&self.real.state):
            self.weigh_arrivals()

    def measure(self, Game game not None, list course=None):
        """By seat, the luck in its lead and in its share of the win, and in finishing ahead of each seat before it.

        `course` gets the first of those as it stood before each move.
        """
        cdef Witness witness = Witness(&self.real.knowledge, &self.events[0])
        if game.order is None:
            raise ValueError("a sampled game has no record, so its luck cannot be measured")
        memset(&self.luck, 0, sizeof(Results))
        memset(&self.policy.history, 0, sizeof(HistoryTable))
        self.setup, self.unweighed, self.arrival_count = game.setup, game.setup.cards, 0
        deal(&self.real.state, game.setup, game.order, &witness)
        self.note_arrivals(&witness)
        self.weigh_arrivals()
        seats = range(game.setup.players)
        for move in moves_played(game):
            if course is not None:
                course.append(tuple([self.luck.leads[<int>seat] for seat in seats]))
            self.replay(code_of(move))
        ahead = [[self.luck.ahead[<int>seat][<int>rival] for rival in range(seat)] for seat in seats]
        return [self.luck.leads[<int>seat] for seat in seats], [self.luck.wins[<int>seat] for seat in seats], ahead
