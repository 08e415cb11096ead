#include "agent/birds/beliefs/theory.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace skua::birds {

std::optional<Point> Influence::force_on(Point position, double radius_u, Point centre) const {
  constexpr double kNearestU = 0.3;
  if (!attracts()) {
    const Point outside = position - Point{std::clamp(position.x, region.low.x, region.high.x),
                                           std::clamp(position.y, region.low.y, region.high.y)};
    return outside.dot(outside) < radius_u * radius_u ? std::optional(field.push) : std::nullopt;
  }
  const Point way = centre - position;
  if (way.dot(way) > field.extent.high.x * field.extent.high.x) return std::nullopt;
  return way * (field.power == 1 ? field.pull
                                 : field.pull * std::pow(std::max(kNearestU, way.length()), field.power - 1));
}

KindPtr Influence::as_kind() const {
  const Force force = [own = *this](const Subject& subject, const Emitter& emitter) -> std::optional<Point> {
    const Reach reach = own.field.reach;
    const bool is_block = subject.type.category == Category::block;
    const bool is_reached = subject.type.category == Category::bird || reach == Reach::everything ||
                            (is_block && (reach == Reach::blocks_but_repels_its_like ||
                                          (reach == Reach::moving_blocks && subject.is_moving())));
    if (!is_reached) return std::nullopt;
    const std::optional<Point> felt =
        own.force_on(subject.position, bounds_of(subject.outline).height() / 2, emitter.pose.position);
    const bool is_repelled = reach == Reach::blocks_but_repels_its_like && is_block &&
                             subject.type.material == own.field.source.material;
    // An attraction that went on after a hit would hold the two together, and drive them along for ever.
    return felt ? std::optional(*felt * (own.attracts() && subject.has_hit_source ? 0
                                         : is_repelled                            ? -1
                                                                                  : 1))
                : felt;
  };
  return std::make_shared<const Kind>(Kind{.make_force = [force](const Rules& /*rules*/) { return force; }});
}

std::vector<Influence> Theory::influences_in(const Scene& scene) const {
  std::vector<Influence> found;
  for (const Field& field : fields) {
    std::vector<Influence> each;
    if (field.form == Field::Form::at_place) each.push_back({field, field.extent});
    for (const SceneObject& object : scene.objects) {
      if (field.form == Field::Form::at_place || object.type != field.source) continue;
      const Box box = bounds_of(object.outline);
      each.push_back({field,
                      field.form == Field::Form::within_object
                          ? box
                          : Box{box.centre() + field.extent.low, box.centre() + field.extent.high},
                      object.id});
    }
    if (field.form == Field::Form::towards_object && !each.empty())
      each = {std::ranges::min(each, {}, [&](const Influence& one) {
        return (offset_from_pig(scene, one.region.centre()) - field.from_pig).length();
      })};
    found.insert(found.end(), each.begin(), each.end());
  }
  return found;
}

// The weak updraught is part of NovPhy's normal game.
Theory told_theory(const Rules& rules) {
  if (rules.name != novphy_rules().name) return {};
  const KindPtr& known = *std::ranges::find(catalogue().kinds, "NonNovelAirTurbulence", &Kind::name);
  return {.fields = {{.source = known->type, .push = {0, rules.setting("updraught")}}}};
}

Point offset_from_pig(const Scene& scene, Point place) {
  const std::vector<const SceneObject*> pigs = scene.all(Category::pig);
  return pigs.empty() ? place : place - bounds_of(pigs.front()->outline).centre();
}

std::string describe(const Field& field) {
  const std::string push = fmt::format("a push of {:.1f} to the {} and {:.1f} {}", std::abs(field.push.x),
                                       field.push.x < 0 ? "left" : "right", std::abs(field.push.y),
                                       field.push.y < 0 ? "down" : "up");
  const std::string source = field.source.label();
  switch (field.form) {
    case Field::Form::within_object:
      return fmt::format("Inside a {} there is {}.", source, push);
    case Field::Form::around_object:
      return fmt::format("In a box of {:.1f} by {:.1f} around a {} there is {}.", field.extent.width(),
                         field.extent.height(), source, push);
    case Field::Form::towards_object:
      return fmt::format("A {} {} birds within {:.1f} units, with a force of {:.1f} {}.", source,
                         field.pull > 0 ? "attracts" : "repels", field.extent.high.x, std::abs(field.pull),
                         field.power == 1 ? "times the distance" : "over the square of the distance");
    case Field::Form::at_place:
      return fmt::format("From x = {:.0f} to {:.0f} there is {}.", field.extent.low.x, field.extent.high.x,
                         push);
  }
  return "";
}

Json to_json(const Field& field) {
  const Box& box = field.extent;
  return {{"form", field.form},
          {"source", field.source.label()},
          {"power", field.power},
          {"reach", field.reach},
          {"numbers",
           {box.low.x, box.low.y, box.high.x, box.high.y, field.push.x, field.push.y, field.pull,
            field.from_pig.x, field.from_pig.y}}};
}

Field field_from(const Json& object) {
  constexpr double kLargestNumber = 1e4;
  const auto source =
      std::ranges::find(all_object_types(), object.at("source").get<std::string>(), &ObjectType::label);
  const auto n = object.at("numbers").get<std::array<double, 9>>();
  if (source == all_object_types().end() || n[0] > n[2] || n[1] > n[3] ||
      std::ranges::any_of(n, [](double each) { return std::abs(each) > kLargestNumber; }))
    throw std::invalid_argument("a field is out of range");
  return {std::min(object.at("form").get<Field::Form>(), Field::Form::at_place),
          *source,
          {{n[0], n[1]}, {n[2], n[3]}},
          {n[4], n[5]},
          n[6],
          object.at("power") == 1 ? 1 : -2,
          {n[7], n[8]},
          object.at("reach").get<Reach>()};
}

}  // namespace skua::birds
