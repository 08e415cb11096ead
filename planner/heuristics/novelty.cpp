#include "planner/heuristics/novelty.h"

#include <algorithm>

namespace skua::heuristics {
namespace {

constexpr float kUnseen = std::numeric_limits<float>::infinity();
constexpr std::size_t kMaxFeaturesForPairs = 48;
constexpr std::uint32_t kPairBits = 20;
/// The table of pairs costs more to set up than a small search takes.
constexpr std::size_t kCallsBeforePairs = 500;

/// The features of the latest state, listed once however many evaluators ask.
class LatestFeatures {
 public:
  explicit LatestFeatures(const ground::Task& task) : features_(task) {}

  const std::vector<std::uint32_t>& of(const Node& node) {
    if (node.serial == 0 || node.serial != serial_) latest_ = &features_.of(node.state);
    serial_ = node.serial;
    return *latest_;
  }

 private:
  Features features_;
  std::uint64_t serial_ = 0;
  const std::vector<std::uint32_t>* latest_ = nullptr;
};

class NoveltyEvaluator final : public Evaluator {
 public:
  NoveltyEvaluator(const Context& context, std::size_t base)
      : features_(context.thread_cache->get<LatestFeatures>(context.ground)), base_(base) {}

  double estimate(const Node& node) override {
    return novelty_.score(
        features_->of(node),
        static_cast<float>(std::min<double>(node.estimates[base_], std::numeric_limits<float>::max())));
  }

 private:
  std::shared_ptr<LatestFeatures> features_;
  std::size_t base_;
  Novelty novelty_;
};

}  // namespace

EvaluatorSpec novelty_of(const EvaluatorSpec& base, std::size_t place) {
  return {
      .name = "novelty(" + base.name + ")",
      .make = [place](const Context& context) { return std::make_unique<NoveltyEvaluator>(context, place); },
      .has_history = true};
}

Features::Features(const ground::Task& task)
    : facts_(task.facts.size()),
      count_(static_cast<std::uint32_t>(facts_)),
      buckets_(task.deciding_fluents) {}

std::uint32_t Features::bucket(Records& records, double value) {
  const auto record = std::ranges::lower_bound(records.values, value - pddl::kTolerance);
  if (record != records.values.end())
    return records.features[static_cast<std::size_t>(record - records.values.begin())];
  records.values.push_back(value);
  return records.features.emplace_back(count_++);
}

const std::vector<std::uint32_t>& Features::of(dynamics::StateView state) {
  features_.clear();
  for (std::size_t first = 0; first < facts_; first += dynamics::kWordBits) {
    for (dynamics::Word bits = state.words()[first / dynamics::kWordBits]; bits != 0; bits &= bits - 1) {
      const std::size_t fact = first + static_cast<std::size_t>(std::countr_zero(bits));
      if (fact < facts_) features_.push_back(static_cast<std::uint32_t>(fact));
    }
  }
  for (const ground::FluentId fluent : buckets_.ids()) {
    Buckets& buckets = buckets_[fluent];
    const double value = state.value(fluent);
    if (std::isnan(value)) continue;
    if (value != buckets.last_value) {
      const bool is_high =
          buckets.highs.values.empty() || value >= buckets.highs.values.front() - pddl::kTolerance;
      buckets.last_feature = is_high ? bucket(buckets.highs, value) : bucket(buckets.lows, -value);
      buckets.last_value = value;
    }
    features_.push_back(buckets.last_feature);
  }
  return features_;
}

std::size_t Novelty::improve_pairs(const std::vector<std::uint32_t>& features, float estimate) {
  if (++calls_ < kCallsBeforePairs || features.size() > kMaxFeaturesForPairs) return 0;
  best_pairs_.resize(std::size_t{1} << kPairBits, kUnseen);
  std::size_t improved = 0;
  for (std::size_t i = 1; i < features.size(); ++i) {
    // The pairs of one feature lie close together, which spares the cache.
    const std::uint32_t row = features[i] * 0x9E3779B1U >> (32 - kPairBits);
    for (std::size_t j = 0; j < i; ++j) {
      float& best = best_pairs_[(row + features[j]) & (best_pairs_.size() - 1)];
      improved += estimate < best ? 1 : 0;
      best = std::min(best, estimate);
    }
  }
  return improved;
}

float Novelty::score(const std::vector<std::uint32_t>& features, float estimate) {
  std::size_t improved = 0;
  for (const std::uint32_t feature : features) {
    if (feature >= best_.size()) best_.resize(feature + 1, kUnseen);
    improved += estimate < best_[feature] ? 1 : 0;
    best_[feature] = std::min(best_[feature], estimate);
  }
  const std::size_t pairs = improve_pairs(features, estimate);
  if (improved > 0) return 0;
  return pairs > 0 ? 1 : 2;
}

}  // namespace skua::heuristics
