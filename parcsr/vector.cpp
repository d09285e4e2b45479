#include "parcsr/vector.hpp"

#include "device/launch.hpp"
#include "device/stream_transport.hpp"
#include "parcsr/operators/operator.hpp"
#include "parcsr/partition.hpp"
#include "parcsr/vector_kernels.hpp"

namespace cairn {

double finite_magnitude(Context& context, const Array<double>& x, const char* name) {
  const Communicator& ranks = context.ranks();
  const auto size = static_cast<Index>(x.size());
  const VectorSurvey survey = reduce(context, size, SurveyVector{x});
  if (ranks.any(survey.not_finite.found())) {
    const GlobalIndex row = Partition(ranks, size).first() + survey.not_finite.index;
    ranks.together([&] {
      if (survey.not_finite.found()) {
        throw Error(Status::invalid_input, name, " is not finite in row ", row, " (counting from 0)");
      }
    });
  }
  return ranks.max(survey.magnitude.value);
}

void sum_over_ranks(Context& context, double* parts, int count) {
  if (context.ranks().alone()) return;
  if (StreamTransport* transport = context.stream_transport()) return transport->sum(context.runtime(), parts, count);
  std::vector<double> sums = download(context, Array<double>::borrow(parts, count));
  context.ranks().all_reduce(sums.data(), count, Communicator::Reduction::sum);
  context.runtime().upload(parts, sums.data(), sizeof(double) * count);
}

void Operator::apply_and_dot(const double* x, double* y, double* dot) {
  apply(x, y);
  reduce_into(context_, rows_, Dot{x, y}, dot);
}

void Operator::apply_many(const Columns<const double>& x, const Columns<double>& y, Batch<double>* dots) {
  for (int k = 0; k < x.count; ++k) {
    if (dots == nullptr) {
      apply(x.at[k], y.at[k]);
    } else {
      apply_and_dot(x.at[k], y.at[k], dots->at + k);
    }
  }
}

}  // namespace cairn
