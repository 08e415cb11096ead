#include "agent/birds/beliefs/probe.h"

#include <algorithm>

#include "agent/birds/survey.h"

namespace skua::birds {
namespace {

constexpr double kCloseU = 3;
constexpr double kHalfStreamU = 0.5;
constexpr double kSampleS = 0.05;

/// The root of the seconds that it spends at each place, so that it visits many. The last moments do not
/// count, since a force needs time to show.
double insight_of(const Shot& shot, const Survey& survey, const Influences& influences,
                  const std::vector<Point>& places) {
  constexpr double kShowsAfterS = 0.2;
  constexpr double kClearanceU = 0.4;
  constexpr double kLongestS = 5;
  const std::vector<Survey::Encounter> met = survey.along(shot, kClearanceU);
  const int samples =
      static_cast<int>(((met.empty() ? kLongestS : met.front().time_s) - kShowsAfterS) / kSampleS);
  Polygon path;
  for (int i = 0; i < samples && survey.ballistics.position(shot, i * kSampleS).y > survey.ground_y; ++i)
    path.push_back(survey.ballistics.position(shot, i * kSampleS));
  const auto stay = [&](const auto& is_there) {
    return std::sqrt(kSampleS * static_cast<double>(std::ranges::count_if(path, is_there)));
  };
  double insight = 0;
  for (const Gust& gust : influences.gusts)
    insight += static_cast<double>(places.size() + 1) * stay([&](Point at) {
                 return gust.region.overlaps({at, at});
               });
  // The force of an odd solid may be a narrow stream, level or upright.
  for (const Landmark& landmark : influences.landmarks) {
    if (landmark.type.category != Category::platform || landmark.type.look == nullptr) continue;
    for (const Point reach : {Point{kCloseU, kHalfStreamU}, Point{kHalfStreamU, kCloseU}}) {
      const Box stream{landmark.box.centre() - reach, landmark.box.centre() + reach};
      insight += 2 * static_cast<double>(places.size() + 1) * stay([&](Point at) {
                   return stream.overlaps({at, at});
                 });
    }
  }
  for (const Point place : places) insight += stay([&](Point at) { return (at - place).length() < kCloseU; });
  return insight;
}

}  // namespace

Shot probing_shot(const Stages& stages, bool may_pull_partly) {
  constexpr std::size_t kMostPlaces = 4;
  const Survey survey(stages.view(), stages.view_rules(), 0);
  const std::vector<const Survey::Item*> pigs = survey.all(Category::pig);
  std::vector<Point> places;
  for (const Survey::Item& item : survey.items) {
    if (item.type.can_move()) places.push_back(item.centre());
  }
  if (!pigs.empty())
    std::ranges::stable_sort(places, {},
                             [&](Point place) { return (place - pigs.front()->centre()).length(); });
  places.resize(std::min(places.size(), kMostPlaces));
  std::vector<Shot> shots;
  for (const double power : may_pull_partly ? std::vector{1.0, 0.9, 0.8} : std::vector{1.0}) {
    for (int angle_deg = 0; angle_deg < 85; ++angle_deg)
      shots.push_back({1.0 * angle_deg, std::nullopt, power});
  }
  return *std::ranges::max_element(shots, {}, [&](const Shot& shot) {
    return insight_of(shot, survey, stages.view_influences(), places);
  });
}

}  // namespace skua::birds
