"""Linear algebra for three random effects: outputs nested in items, both crossed with raters.

H = Z'WZ + diag(1 / variance). Outputs, and then items, are diagonal, so they are eliminated in linear time.
That leaves S, a matrix of raters by raters. With few raters it is inverted. With many it is never formed:
systems are solved by conjugate gradients, and its determinant is taken from its diagonal.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from .codes import Codes, Floats, numbered, sums

Effects = tuple[Floats, Floats, Floats]
"""A value for each output, item and rater."""

MAX_EXACT_RATERS = 400
MAX_EXACT_WORK = 10**7
"""Ratings times raters."""
_BLOCK_CELLS = 2**18
_MAX_ITERATIONS = 500


class _Cells:
    """The filled cells of a table of groups by raters, and the cell of each rating."""

    def __init__(self, group: Codes, rater: Codes) -> None:
        self.shape = (int(group.max()) + 1, int(rater.max()) + 1)
        cells, self.of_rating = numbered(group.astype(np.int64) * self.shape[1] + rater)
        self.rows, self.columns = (part.astype(np.int32) for part in np.divmod(cells, self.shape[1]))
        self.starts = np.searchsorted(self.rows, np.arange(self.shape[0] + 1)).astype(np.int32)

    def matrix(self, cells: Floats) -> Any:
        return csr_array((cells, self.columns, self.starts), self.shape)

    def gram(self, cells: Floats, divisors: Floats) -> Floats:
        """M' diag(1 / divisors) M."""
        scaled = self.matrix(cells / np.sqrt(divisors)[self.rows])
        if 4 * len(cells) < self.shape[0] * self.shape[1]:
            return np.asarray((scaled.T @ scaled).toarray())
        dense = scaled.toarray()
        return np.asarray(dense.T @ dense)

    def product_at_ratings(self, matrix: Any, inverse: Floats) -> Floats:
        """(matrix @ inverse) in each rating's cell. An inverse of one dimension is a diagonal."""
        if inverse.ndim == 1:
            return np.asarray((matrix.data * inverse[self.columns])[self.of_rating])
        found, step = np.empty(len(self.rows)), max(1, _BLOCK_CELLS // self.shape[1])
        for first in range(0, self.shape[0], step):
            last = min(first + step, self.shape[0])
            part = slice(self.starts[first], self.starts[last])
            found[part] = (matrix[first:last] @ inverse)[self.rows[part] - first, self.columns[part]]
        return found[self.of_rating]


class Design:
    """Which output and rater each rating belongs to. Codes run from 0, with none unused.

    For a model with no effect of outputs, `output` may be `item` itself.
    """

    def __init__(self, item: Codes, output: Codes, rater: Codes) -> None:
        self.item, self.output, self.rater = item, output, rater
        self.sizes = (int(output.max()) + 1, int(item.max()) + 1, int(rater.max()) + 1)
        self.item_of_output = np.empty(self.sizes[0], dtype=np.intp)
        self.item_of_output[output] = item
        self.item_cells = _Cells(item, rater)
        self.output_cells = self.item_cells if output is item else _Cells(output, rater)
        raters = self.sizes[2]
        self.exact = raters <= 50 or (raters <= MAX_EXACT_RATERS and raters * len(item) <= MAX_EXACT_WORK)

    def spread(self, effects: Effects) -> Floats:
        """Z u: each rating's total of effects."""
        total = (effects[0] + effects[1][self.item_of_output])[self.output]
        total += effects[2][self.rater]
        return total

    def gather(self, values: Floats) -> Effects:
        """Z' v: the total of the ratings' values for each effect."""
        by_output = sums(self.output, values)
        return by_output, sums(self.item_of_output, by_output), sums(self.rater, values)


class Precision:
    """H for these weights of the ratings and variances of the effects, ready to solve with."""

    def __init__(self, design: Design, weights: Floats, variances: Floats) -> None:
        self._design, self._weights = design, weights
        outputs, items = design.output_cells, design.item_cells
        totals = sums(design.output, weights)
        self._output = totals + 1 / variances[0]
        self._absorbed, self._left = totals / self._output, 1 / variances[0] / self._output
        self._item = sums(design.item_of_output, totals * self._left) + 1 / variances[1]
        self._rater = sums(design.rater, weights) + 1 / variances[2]
        by_output = sums(outputs.of_rating, weights)
        by_item = sums(items.of_rating, weights * self._left[design.output])
        self._by_output, self._by_item = outputs.matrix(by_output), items.matrix(by_item)
        if design.exact:
            reduced = np.diag(self._rater) - outputs.gram(by_output, self._output)
            reduced -= items.gram(by_item, self._item)
            self._inverse = np.linalg.inv(reduced)
            log_raters = np.linalg.slogdet(reduced)[1]
        else:
            diagonal = self._rater - sums(outputs.columns, by_output**2 / self._output[outputs.rows])
            diagonal -= sums(items.columns, by_item**2 / self._item[items.rows])
            self._inverse, log_raters = 1 / diagonal, np.log(diagonal).sum()
        self.log_determinant = float(np.log(self._output).sum() + np.log(self._item).sum() + log_raters)

    def solve(self, right: Effects) -> Effects:
        """The effects u for which H u is `right`."""
        item_of = self._design.item_of_output
        for_items = right[1] - sums(item_of, self._absorbed * right[0])
        raters = self._solve_raters(
            right[2] - (right[0] / self._output) @ self._by_output - (for_items / self._item) @ self._by_item
        )
        items = (for_items - self._by_item @ raters) / self._item
        outputs = (right[0] - self._by_output @ raters) / self._output - self._absorbed * items[item_of]
        return outputs, items, raters

    def _solve_raters(self, right: Floats) -> Floats:
        if self._design.exact:
            return np.asarray(self._inverse @ right)
        # SciPy's `cg` does the same, but importing it takes 10 MB of the memory that `compare` may use.
        outputs, items = self._by_output.T, self._by_item.T
        found, left, heading, size = np.zeros(len(right)), right, np.zeros(len(right)), np.inf
        for _ in range(_MAX_ITERATIONS):
            if left @ left <= 1e-14 * (right @ right) + 1e-26:
                break
            size, before = float(left @ (self._inverse * left)), size
            heading = self._inverse * left + size / before * heading
            moved = self._rater * heading - outputs @ (self._by_output @ heading / self._output)
            moved -= items @ (self._by_item @ heading / self._item)
            length = size / (heading @ moved)
            found, left = found + length * heading, left - length * moved
        return found

    def uncertainty(self) -> tuple[Floats, Floats]:
        """From the inverse of H: the variance of each rating's total of effects, and each effect's trace."""
        design, weights = self._design, self._weights
        own = np.diag(self._inverse) if design.exact else self._inverse
        # With b an output's row of weights over its pivot, and t the same for its item: b'S⁻¹, t'S⁻¹ at each rating.
        ratings = design.item_cells.product_at_ratings(self._by_item, self._inverse)
        ratings /= self._item[design.item]
        bt = sums(design.output, weights * ratings) / self._output
        ratings *= self._left[design.output]
        b = design.output_cells.product_at_ratings(self._by_output, self._inverse)
        b /= self._output[design.output]
        ratings += b
        b *= weights
        bb = sums(design.output, b) / self._output
        del b
        items = (1 + sums(design.item_of_output, bt * self._output * self._left)) / self._item
        outputs = 1 / self._output + bb

        def through_item(share: Floats) -> Floats:
            return np.asarray(outputs + 2 * share * bt + share**2 * items[design.item_of_output])

        ratings *= -2
        ratings += through_item(self._left)[design.output]
        ratings += own[design.rater]
        return ratings, np.array([through_item(-self._absorbed).sum(), items.sum(), own.sum()])
