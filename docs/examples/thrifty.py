"""An evaluator to start from: the network's opinion, plus some points for each card in one's own hand."""

from forest_shuffle import Evaluation, View, evaluate


class Thrifty:
    def evaluate(self, view: View) -> Evaluation:
        opinion = evaluate(view)
        scores = list(opinion.scores)
        scores[view.seat] += 0.5 * view.hand_sizes[view.seat]
        return Evaluation(scores, opinion.win_probabilities)
