#include "agent/birds/skua/clues.h"

#include <algorithm>

#include "support/ranges.h"

namespace skua::birds {
namespace {

using Contact = Course::Contact;

/// The distance that is given for what does not happen at all.
constexpr double kFarOffU = 9;

void add_clues(Clues& clues, std::initializer_list<Clue> more) {
  clues.insert(clues.end(), more);
}

double flag(bool holds) {
  return holds ? 1 : 0;
}

double nearness(Point offset_u, double spread_u2) {
  return std::exp(-offset_u.dot(offset_u) / spread_u2);
}

bool is_on_loose(const Contact& contact) {
  return contact.item != nullptr && contact.item->type.can_move();
}

double closing_speed(const Contact& contact) {
  return std::max(0.0, -contact.velocity.dot(contact.normal));
}

void add_shot(Clues& clues, const Proposal& prospect, BirdKind bird) {
  const double harm = prospect.harm + 0.05;
  add_clues(clues, {{"black", flag(bird == BirdKind::black)},
                    {"bird", static_cast<double>(index(bird))},
                    {"pull", prospect.shot.power},
                    {"angle", prospect.shot.angle_deg / 90},
                    {"tapped", flag(prospect.shot.tap_s.has_value())},
                    {"agreement", prospect.agreement},
                    {"harm", harm},
                    {"harm of close shots", prospect.safe_harm / harm},
                    {"harm of wider shots", prospect.wide_harm / harm}});
}

/// The pig's own hit if it has one, and otherwise the contact that is nearest to it.
void add_nearest_hit(Clues& clues, const Survey::Item& pig, const Course& course) {
  const auto distance_u = [&](const Contact& each) {
    return each.item == &pig ? 0 : (each.place - pig.centre()).length();
  };
  const auto nearest = std::ranges::min_element(course.contacts, {}, distance_u);
  const Contact hit =
      nearest == course.contacts.end() ? Contact{.place = pig.centre() - Point{kFarOffU, 0}} : *nearest;
  const Point to_pig_u = pig.centre() - hit.place;
  double jolt = 0;
  for (const Contact& each : course.contacts) {
    if (is_on_loose(each) && each.item != &pig)
      jolt += each.mass * closing_speed(each) * std::exp(-distance_u(each) / 2);
  }
  const auto earlier = [&](auto is_counted) {
    return static_cast<double>(std::count_if(course.contacts.begin(), nearest, is_counted));
  };
  add_clues(
      clues,
      {{"is hit", flag(hit.item == &pig)},
       {"nearest: distance", to_pig_u.length()},
       {"nearest: ahead", to_pig_u.x},
       {"nearest: above", to_pig_u.y},
       {"nearest: vx", hit.velocity.x},
       {"nearest: speed", hit.velocity.length()},
       {"nearest: squareness", closing_speed(hit) / (hit.velocity.length() + 0.01)},
       {"nearest: trust", hit.trust},
       {"nearest: mass", hit.mass},
       {"nearest: is of a block", flag(hit.block != nullptr)},
       {"nearest: facing", hit.normal.dot(to_pig_u) / (to_pig_u.length() + 0.01)},
       {"nearest: heading", hit.velocity.dot(to_pig_u) / (hit.velocity.length() * to_pig_u.length() + 0.01)},
       {"nearest: hits before", earlier(is_on_loose)},
       {"nearest: hard bounces before",
        earlier([](const Contact& each) { return !is_on_loose(each) && closing_speed(each) > 2; })},
       {"jolt", jolt}});
}

/// Where the bird, or its last part, is last followed. What the model has given up may go on from there.
void add_last_hit(Clues& clues, const Survey::Item& pig, const Course& course) {
  const auto last = std::find_if(course.contacts.rbegin(), course.contacts.rend(),
                                 [](const Contact& each) { return each.block == nullptr; });
  const Contact hit =
      last == course.contacts.rend() ? Contact{.place = pig.centre() - Point{kFarOffU, 0}} : *last;
  add_clues(
      clues,
      {{"last: ahead", pig.centre().x - hit.place.x},
       {"last: above", pig.centre().y - hit.place.y},
       {"last: vx", hit.velocity.x},
       {"last: vy", hit.velocity.y},
       {"last: trust", hit.trust},
       {"hits on it", static_cast<double>(std::ranges::count(course.contacts, &pig, &Contact::item))},
       {"hits on loose things", static_cast<double>(std::ranges::count_if(course.contacts, is_on_loose))}});
}

void add_nearest_burst(Clues& clues, const Survey::Item& pig, const Course& course) {
  const auto reaches = [&](const Course::Burst& each) {
    return (each.place - pig.centre()).length() / each.reach_u;
  };
  const bool has_one = !course.bursts.empty();
  const Course::Burst burst =
      has_one ? std::ranges::min(course.bursts, {}, reaches) : Course::Burst{pig.centre()};
  add_clues(clues, {{"burst: nearness", has_one ? std::exp(-reaches(burst)) : 0},
                    {"burst: trust", burst.trust},
                    {"burst: ahead", pig.centre().x - burst.place.x},
                    {"burst: above", pig.centre().y - burst.place.y}});
}

}  // namespace

ClueFinder::ClueFinder(const Survey& survey, const Rules& rules, double roughness)
    : rules_(rules), survey_(survey), structure_(survey, rules) {
  const BodyRules plank = rules_.body_of({Category::block, BlockShape::rect_medium, Material::wood});
  const Clues of_game{{"roughness", roughness},
                      {"life of a plank", plank.life},
                      {"mass of a plank", plank.mass},
                      {"friction of a plank", plank.surface.friction},
                      {"gravity", rules_.world.gravity_u_per_s2}};
  for (const Survey::Item* item : survey_.all(Category::pig)) {
    Pig& pig = pigs_.emplace_back(Pig{item, pig_worth(survey_, *item, rules_), bearings_of(*item)});
    pig.surroundings = of_game;
    add_surroundings(pig.surroundings, pig);
    add_room(pig.surroundings, pig);
  }
}

std::vector<ClueFinder::Bearing> ClueFinder::bearings_of(const Survey::Item& pig) const {
  constexpr double kOpennessOfBlock = 0.6;
  constexpr double kOpennessOfPlatform = 0.1;
  std::vector<const Survey::Item*> top_down = survey_.all(Category::block);
  std::ranges::stable_sort(top_down, std::greater<>(), [](const auto* each) { return each->box.low.y; });
  std::vector<double> carried(survey_.items.size());
  const auto pass_down = [&](const Survey::Item& item, double share) {
    for (const Survey::Item* support : item.supports)
      carried[survey_.place_of(support)] += share / static_cast<double>(item.supports.size());
  };
  pass_down(pig, 1);
  std::vector<Bearing> bearings;
  for (const Survey::Item* block : top_down) {
    const std::size_t place = survey_.place_of(block);
    pass_down(*block, carried[place]);
    Bearing bearing{place, block->centre() - pig.centre(), 1, carried[place],
                    rules_.body_of(block->type).mass};
    if (bearing.offset_u.length() > kFarOffU) continue;
    const Polygon line{block->centre(), pig.centre()};
    const Box span = bounds_of(line).grown(1e-3);
    for (const Survey::Item& other : survey_.items) {
      if (&other != block && &other != &pig && other.box.overlaps(span) &&
          separation(line, other.hull).gap_u < 0)
        bearing.openness *= other.type.can_move() ? kOpennessOfBlock : kOpennessOfPlatform;
    }
    for (const Structure::Link& fall : structure_.falls) {
      if (fall.from == block && fall.to == &pig) bearing.fall_chance = fall.strength;
    }
    bearings.push_back(bearing);
  }
  return bearings;
}

void ClueFinder::add_surroundings(Clues& clues, const Pig& pig) const {
  const Point centre = pig.item->centre();
  double floor_y = survey_.ground_y;
  double shelter = 0;
  for (const Survey::Item* platform : survey_.all(Category::platform)) {
    const Box& box = platform->box;
    if (box.high.y > centre.y) {
      shelter += nearness(box.centre() - centre, 2);
    } else if (box.low.x < centre.x && centre.x < box.high.x) {
      floor_y = std::max(floor_y, box.high.y);
    }
  }
  double crowd = 0;
  double roof = 0;
  for (const Bearing& each : pig.bearings) {
    crowd += nearness(each.offset_u, 1);
    roof += each.offset_u.y > 0 ? each.mass * nearness({each.offset_u.x, 0}, 1) : 0;
  }
  const BodyRules body = rules_.body_of(pig.item->type);
  add_clues(clues, {{"worth", pig.worth},
                    {"life", body.life},
                    {"mass", body.mass},
                    {"heft", structure_.heft(*pig.item)},
                    {"drop", pig.item->box.low.y - floor_y},
                    {"height of floor", floor_y - survey_.ground_y},
                    {"shelter", shelter},
                    {"crowd", crowd},
                    {"roof", roof},
                    {"blocks", static_cast<double>(pig.bearings.size())}});
}

// How far it can be pushed each way, and how far it then falls.
void ClueFinder::add_room(Clues& clues, const Pig& pig) const {
  const Box& own = pig.item->box;
  Box room{{kFarOffU, 0}, {kFarOffU, kFarOffU}};
  double tnt_u = kFarOffU;
  for (const Survey::Item& other : survey_.items) {
    const Box& box = other.box;
    if (&other == pig.item) continue;
    if (other.is(Category::tnt)) tnt_u = std::min(tnt_u, (other.centre() - own.centre()).length());
    if (box.low.x < own.centre().x && own.centre().x < box.high.x) {
      if (box.low.y > own.centre().y) room.high.y = std::min(room.high.y, box.low.y - own.high.y);
    } else if (box.low.y < own.centre().y && own.centre().y < box.high.y) {
      double& side_u = box.low.x > own.centre().x ? room.high.x : room.low.x;
      side_u = std::min(side_u, std::max(box.low.x - own.high.x, own.low.x - box.high.x));
    }
  }
  const Survey::Item* const floor = pig.item->supports.empty() ? nullptr : pig.item->supports.front();
  add_clues(clues, {{"room behind", room.low.x},
                    {"room ahead", room.high.x},
                    {"room overhead", room.high.y},
                    {"floor behind", floor != nullptr ? own.centre().x - floor->box.low.x : kFarOffU},
                    {"floor ahead", floor != nullptr ? floor->box.high.x - own.centre().x : kFarOffU},
                    {"floor is loose", flag(floor != nullptr && floor->type.can_move())},
                    {"distance of TNT", tnt_u}});
}

// What lies between the first hit on something loose and the pig, to pass the blow on or to stop it.
void ClueFinder::add_way_to_pig(Clues& clues, const Pig& pig, const Course& course) const {
  constexpr double kHalfWidthU = 0.4;
  const auto first = std::ranges::find_if(course.contacts, is_on_loose);
  const Point from = first == course.contacts.end() ? pig.item->centre() : first->place;
  const Point way_u = pig.item->centre() - from;
  const double length_u = way_u.length() + 1e-6;
  double mass = 0;
  double standing_mass = 0;
  double openness = 1;
  for (const Bearing& each : pig.bearings) {
    const Survey::Item& block = survey_.items[each.block];
    if (first != course.contacts.end() && first->item == &block) openness = each.openness;
    const Point offset_u = block.centre() - from;
    const double along_u = offset_u.dot(way_u) / length_u;
    const double reach_u =
        kHalfWidthU +
        (std::abs(way_u.y) * block.box.width() + std::abs(way_u.x) * block.box.height()) / (2 * length_u);
    if (along_u < 0 || along_u > length_u || std::abs(offset_u.cross(way_u)) / length_u > reach_u) continue;
    mass += each.mass;
    standing_mass += each.mass * (1 - course.fates[each.block].upset);
  }
  double tnt_upset = 0;
  for (const Survey::Item* tnt : survey_.all(Category::tnt))
    tnt_upset = std::max(tnt_upset, course.fates[survey_.place_of(tnt)].upset *
                                        nearness(tnt->centre() - pig.item->centre(), 12));
  add_clues(clues, {{"way: mass", mass},
                    {"way: mass left standing", standing_mass},
                    {"way: openness", openness},
                    {"TNT upset close by", tnt_upset}});
}

void ClueFinder::add_collapse(Clues& clues, const Pig& pig, const Course& course) const {
  const Course::Fate& own = course.fates[survey_.place_of(pig.item)];
  std::vector<const Bearing*> stirred;
  for (const Bearing& each : pig.bearings) {
    if (course.fates[each.block].upset > 0 || course.fates[each.block].shove > 0) stirred.push_back(&each);
  }
  const auto over_blocks = [&](auto term) {
    double sum = 0;
    for (const Bearing* each : stirred) sum += term(*each, course.fates[each->block]);
    return sum;
  };
  const auto broken = [](const auto& fate) { return fate.damage >= 1 ? fate.upset : 0; };
  const auto falling = [](const auto& fate) { return fate.damage >= 1 ? 0 : fate.upset; };
  const auto from_left = [](const Bearing& each, double spread_u2) {
    return each.openness * nearness({each.offset_u.x + 0.5 + 0.4 * each.offset_u.y, 0}, spread_u2);
  };
  const auto add = [&](std::string_view name, auto term) { clues.push_back({name, over_blocks(term)}); };
  add_clues(clues, {{"upset", own.upset},
                    {"menace", own.menace},
                    {"shove", own.shove / structure_.stability(*pig.item)},
                    {"damage", std::min(own.damage, 4.0)},
                    {"is killed", flag(own.damage >= 1)}});
  add("falls", [&](auto& at, auto& fate) { return at.fall_chance * falling(fate); });
  add("supports upset", [&](auto& at, auto& fate) { return at.carried * falling(fate); });
  add("supports broken", [&](auto& at, auto& fate) { return at.carried * broken(fate); });
  add("supports shoved", [&](auto& at, auto& fate) { return at.carried * fate.shove; });
  add("mass upset overhead", [&](auto& at, auto& fate) {
    return flag(at.offset_u.y > 0) * at.mass * falling(fate) * nearness({at.offset_u.x, 0}, 2);
  });
  add("energy of falls", [&](auto& at, auto& fate) {
    return std::max(0.0, at.offset_u.y) * at.mass * falling(fate) * from_left(at, 3);
  });
  add("upset close by", [&](auto& at, auto& fate) { return fate.upset * nearness(at.offset_u, 1); });
  add("upset further off",
      [&](auto& at, auto& fate) { return fate.upset * at.openness * nearness(at.offset_u, 9); });
  add("broken close by", [&](auto& at, auto& fate) { return broken(fate) * nearness(at.offset_u, 3); });
  add("shoved close by", [&](auto& at, auto& fate) { return fate.shove * nearness(at.offset_u, 2); });
  add("shoved towards it", [&](auto& at, auto& fate) {
    return flag(at.offset_u.x < 0) * fate.shove * at.openness * nearness(at.offset_u, 9);
  });
  add("tall ones toppled", [&](auto& at, auto& fate) {
    const Box& box = survey_.items[at.block].box;
    return flag(box.height() > 2 * box.width()) * falling(fate) * from_left(at, box.height());
  });
  add("round ones upset", [&](auto& at, auto& fate) {
    return flag(survey_.items[at.block].is_round() && at.offset_u.y > -0.5) * falling(fate) *
           from_left(at, 25);
  });
  add("upset in all", [&](auto& /*at*/, auto& fate) { return fate.upset; });
}

// Of the blocks that the shot sends on their way, the one that comes nearest to the pig.
void ClueFinder::add_moved_blocks(Clues& clues, const Pig& pig, const Course& course) const {
  const Point centre = pig.item->centre();
  Contact nearest{.place = centre - Point{kFarOffU, 0}};
  double nearest_u = kFarOffU;
  for (const Contact& each : course.contacts) {
    const double distance_u = each.item == pig.item ? 0 : (each.place - centre).length();
    if (each.block == nullptr || distance_u >= nearest_u) continue;
    nearest = each;
    nearest_u = distance_u;
  }
  const auto launch = std::ranges::find(course.launches, nearest.block, &Course::Launch::block);
  const bool has_one = launch != course.launches.end();
  const Point from_u = has_one ? centre - launch->block->centre() : Point{};
  double sweep = 0;
  for (const Course::Launch& each : course.launches) {
    const Box& box = each.block->box;
    const Point top{box.centre().x + std::copysign(box.height(), each.velocity.x), box.low.y};
    if (each.topples)
      sweep = std::max(sweep, nearness({centre.x - top.x, std::max(0.0, centre.y - top.y)}, 4));
  }
  add_clues(clues, {{"moved: count", static_cast<double>(course.launches.size())},
                    {"moved: distance", nearest_u},
                    {"moved: ahead", centre.x - nearest.place.x},
                    {"moved: above", centre.y - nearest.place.y},
                    {"moved: vx", nearest.velocity.x},
                    {"moved: trust", nearest.trust},
                    {"moved: is round", flag(has_one && launch->block->is_round())},
                    {"moved: size", has_one ? launch->block->box.width() : 0},
                    {"moved: first vx", has_one ? launch->velocity.x : 0},
                    {"moved: first vy", has_one ? launch->velocity.y : 0},
                    {"moved: way ahead", from_u.x},
                    {"moved: way down", -from_u.y},
                    {"toppled towards it", sweep},
                    {"is struck", flag(std::ranges::count(course.struck, pig.item) > 0)}});
}

void ClueFinder::add_first_hit(Clues& clues, const Pig& pig, const Course& course) const {
  const auto first = std::ranges::find_if(course.contacts, is_on_loose);
  const bool has_one = first != course.contacts.end();
  const Contact hit = has_one ? *first : Contact{pig.item, pig.item->centre() - Point{kFarOffU, 0}};
  const Point to_pig_u = pig.item->centre() - hit.place;
  const Point heading = hit.velocity * (1 / (hit.velocity.length() + 0.01));
  const Box& box = hit.item->box;
  add_clues(clues,
            {{"first: ahead", to_pig_u.x},
             {"first: above", to_pig_u.y},
             {"first: along", to_pig_u.dot(heading)},
             {"first: across", to_pig_u.dot({-heading.y, heading.x})},
             {"first: vx", hit.velocity.x},
             {"first: vy", hit.velocity.y},
             {"first: off the normal", hit.normal.cross(heading)},
             {"first: pushes towards it", -hit.normal.dot(to_pig_u) / (to_pig_u.length() + 0.01)},
             {"first: life", rules_.body_of(hit.item->type).life},
             {"first: width", box.width()},
             {"first: its height", hit.place.y - box.low.y},
             {"first: upset", course.fates[survey_.place_of(hit.item)].upset},
             {"first: ny", hit.normal.y},
             {"first: closing", closing_speed(hit)},
             {"first: trust", hit.trust},
             {"first: bounces before", static_cast<double>(first - course.contacts.begin())},
             {"first: kick", closing_speed(hit) * hit.mass * -hit.normal.x / structure_.heft(*hit.item)},
             {"first: is round", flag(hit.item->is_round())},
             {"first: height", hit.place.y - survey_.ground_y},
             {"first: over the centre", hit.place.y - box.centre().y},
             {"first: heft", structure_.heft(*hit.item)},
             {"first: tallness", std::log(box.height() / box.width())},
             {"first: damage", std::min(course.fates[survey_.place_of(hit.item)].damage, 4.0)}});
}

std::vector<Clues> ClueFinder::clues_of(const Proposal& proposal, BirdKind bird) const {
  constexpr std::size_t kRoomForClues = 128;
  const Course& course = proposal.course;
  std::vector<Clues> all;
  for (const Pig& pig : pigs_) {
    Clues& clues = all.emplace_back();
    clues.reserve(kRoomForClues);
    add_shot(clues, proposal, bird);
    const auto [lower, higher, wide] = proposal.nearby_upsets.at(all.size() - 1);
    add_clues(clues,
              {{"upset by close shots", (lower + higher) / 2},
               {"upset by lower shots", lower},
               {"upset by higher shots", higher},
               {"upset by the worse side", std::min(lower, higher)},
               {"upset by wider shots", wide},
               {"tap: ahead", proposal.shot.tap_s ? pig.item->centre().x - proposal.tap_x : -kFarOffU}});
    append(clues, pig.surroundings);
    add_collapse(clues, pig, course);
    add_moved_blocks(clues, pig, course);
    add_first_hit(clues, pig, course);
    add_way_to_pig(clues, pig, course);
    add_last_hit(clues, *pig.item, course);
    add_nearest_hit(clues, *pig.item, course);
    add_nearest_burst(clues, *pig.item, course);
  }
  return all;
}

}  // namespace skua::birds
