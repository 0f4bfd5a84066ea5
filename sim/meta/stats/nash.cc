#include "sim/meta/stats/nash.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <cmath>
#include <iterator>
#include <vector>

// The problem is to maximise the entropy of p, subject to A p <= 0. Its
// solution is softmax(A y) for some y >= 0, which minimises the convex dual.
// The minimum may lie at infinity, so this follows it with a barrier of falling
// `height`:
//
//   log sum exp(A y) + height * sum(y - log y)
//
// At that minimum, no strategy gains as much as `height`.

namespace lanesim::meta {
namespace {

using ::Eigen::MatrixXd;
using ::Eigen::VectorXd;

constexpr int kBarriers = 30;
constexpr int kMaxNewtonSteps = 50;

VectorXd Softmax(const VectorXd& logits) {
  const VectorXd odds = (logits.array() - logits.maxCoeff()).exp();
  return odds / odds.sum();
}

double BarrierDual(const MatrixXd& gains, const VectorXd& y, double height) {
  const VectorXd logits = gains.lazyProduct(y);
  const double top = logits.maxCoeff();
  return top + std::log((logits.array() - top).exp().sum()) +
         height * (y.array() - y.array().log()).sum();
}

// Takes one step of Newton's method, with a backtracking line search. Returns
// false if no step improves on `y`.
bool NewtonStep(const MatrixXd& gains, double height, VectorXd& y) {
  const VectorXd p = Softmax(gains.lazyProduct(y));
  const VectorXd gained = gains.lazyProduct(p);
  const VectorXd gradient = height * (1 - y.array().inverse()) - gained.array();
  const MatrixXd weighted = gains * p.asDiagonal();
  MatrixXd hessian = weighted.lazyProduct(gains.transpose()) -
                     gained.lazyProduct(gained.transpose());
  hessian.diagonal().array() += height * y.array().square().inverse();
  const VectorXd step = hessian.ldlt().solve(-gradient);
  const double decrement = -gradient.dot(step);
  const double here = BarrierDual(gains, y, height);
  double length = 1;
  while (length * decrement > 1e-15) {
    const VectorXd next = y + length * step;
    if (next.minCoeff() > 0 &&
        BarrierDual(gains, next, height) <= here - length * decrement / 4) {
      y = next;
      return true;
    }
    length /= 2;
  }
  return false;
}

}  // namespace

std::vector<double> MaxEntropyNash(
    const std::vector<std::vector<double>>& gains) {
  const Eigen::Index size = std::ssize(gains);
  MatrixXd matrix(size, size);
  for (Eigen::Index i = 0; i < size; ++i) {
    for (Eigen::Index j = 0; j < size; ++j) matrix(i, j) = gains[i][j];
  }
  VectorXd y = VectorXd::Ones(size);
  for (int barrier = 0; barrier < kBarriers; ++barrier) {
    int steps = 0;
    while (steps < kMaxNewtonSteps &&
           NewtonStep(matrix, std::ldexp(1, -barrier), y))
      ++steps;
  }
  const VectorXd mixture = Softmax(matrix.lazyProduct(y));
  return {mixture.begin(), mixture.end()};
}

}  // namespace lanesim::meta
