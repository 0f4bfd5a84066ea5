#include "sim/meta/stats/swap_fit.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <span>
#include <vector>

namespace lanesim::meta {

std::vector<double> FitStandIns(std::span<const std::vector<SwapMean>> rows,
                                int stand_ins) {
  // These are the normal equations, with the held entries' strengths
  // eliminated.
  Eigen::MatrixXd left = Eigen::MatrixXd::Zero(stand_ins, stand_ins);
  Eigen::VectorXd right = Eigen::VectorXd::Zero(stand_ins);
  for (const std::vector<SwapMean>& row : rows) {
    double weight = 0;
    double loss = 0;
    for (const SwapMean& swap : row) {
      weight += swap.weight;
      loss += swap.weight * swap.loss;
    }
    if (weight <= 0) continue;
    for (const SwapMean& swap : row) {
      right(swap.stand_in) += swap.weight * (loss / weight - swap.loss);
      left(swap.stand_in, swap.stand_in) += swap.weight;
      for (const SwapMean& other : row)
        left(swap.stand_in, other.stand_in) -=
            swap.weight * other.weight / weight;
    }
  }
  // A slight pull towards 0 chooses among the solutions, which differ by a
  // constant.
  left.diagonal().array() += 1e-11 * left.trace() + 1e-30;
  const Eigen::VectorXd strengths = left.ldlt().solve(right);
  return {strengths.begin(), strengths.end()};
}

}  // namespace lanesim::meta
