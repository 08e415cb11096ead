#include "agent/birds/hydra/model.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "agent/birds/aiming.h"
#include "agent/birds/own_domain.h"
#include "agent/loop/stages.h"
#include "planner/pddl/problem_builder.h"

namespace skua::embedded {
std::string_view birds_domain();
}

namespace skua::birds {
namespace {

using pddl::ObjectId;

constexpr double kLowestAngleDeg = -10;
constexpr double kHighestAngleDeg = 85;
/// One default step of the planner is half a degree.
constexpr double kAimRateDegPerS = 0.5;
/// How far apart two boxes may be and still touch.
constexpr double kContactGapU = 0.06;
/// The speed at which a bird of the same mass knocks a square block away.
constexpr double kStabilityUPerS = 3;
/// The share of a blast's reach that the model counts on, since the source may have moved.
constexpr double kSureBlastShare = 0.9;

bool overlap_in_x(const Box& a, const Box& b) {
  return std::min(a.high.x, b.high.x) > std::max(a.low.x, b.low.x);
}

bool rests_on(const Box& upper, const Box& lower) {
  return overlap_in_x(upper, lower) && std::abs(upper.low.y - lower.high.y) < kContactGapU;
}

class Translator {
 public:
  Translator(const Scene& scene, const Rules& rules, ProblemForm form, const pddl::Task& domain)
      : scene_(scene),
        rules_(rules),
        form_(form),
        problem_(domain, std::string(name(form))),
        ground_y_(scene.ground_y()) {}

  pddl::Task translate() && {
    add_birds();
    for (const SceneObject& object : scene_.objects) add_object(object);
    add_supports();
    add_overhangs();
    add_world();
    if (form_ != ProblemForm::full) {
      problem_.goal("pig-killed");
      problem_.goal("cleared", {birds_.at(0).first});
      problem_.maximize("harm");
    }
    return std::move(problem_).build();
  }

 private:
  struct Placed {
    ObjectId id;
    Category category;
    Box box;
  };

  void add_birds() {
    std::vector<BirdKind> queue = bird_queue(scene_);
    if (form_ != ProblemForm::full && queue.size() > 1) queue.resize(1);
    for (const BirdKind kind : queue) {
      const BodyRules& body = rules_.birds[index(kind)].body;
      const ObjectId bird = problem_.object(fmt::format("{}-{}", colour_of(kind), birds_.size() + 1), "bird");
      if (birds_.empty()) {
        problem_.fact("loaded", {bird});
      } else {
        problem_.fact("follows", {bird, birds_.back().first});
      }
      birds_.emplace_back(bird, kind);
      for (const char* function : {"x", "y", "vx", "vy", "bounces"}) problem_.value(function, {bird}, 0);
      problem_.value("radius", {bird}, rules_.bird_radius_u(kind));
      problem_.value("mass", {bird}, body.mass);
      problem_.value("bounciness", {bird}, body.surface.bounce);
      problem_.value("gravity", {bird}, rules_.bird_gravity_u_per_s2(kind));
      if (kind != BirdKind::black) continue;
      problem_.fact("armed", {bird});
      problem_.value("blast-radius", {bird}, kSureBlastShare * rules_.black_blast.radius_u);
    }
  }

  void add_object(const SceneObject& object) {
    const Category category = object.type.category;
    const Box box = bounds_of(object.outline);
    const bool is_block =
        (category == Category::block || category == Category::tnt) && form_ != ProblemForm::no_blocks;
    const bool is_platform = category == Category::platform && box.high.y > ground_y_ + kContactGapU;
    if (!is_block && !is_platform && category != Category::pig) return;

    std::string type = category == Category::pig ? "pig" : "platform";
    if (is_block) type = category == Category::tnt ? "tnt" : "block";
    const std::string_view stem =
        category == Category::block ? kMaterialNames[index(object.type.material)] : type;
    const ObjectId id = problem_.object(fmt::format("{}-{}", stem, index(object.id)), type);
    placed_.push_back({id, category, box});
    problem_.value("left", {id}, box.low.x);
    problem_.value("right", {id}, box.high.x);
    problem_.value("bottom", {id}, box.low.y);
    problem_.value("top", {id}, box.high.y);
    if (is_platform) return;

    const BodyRules body = rules_.body_of(object.type);
    // A pig's life is the speed that kills it.
    const double per_speed =
        is_block || birds_.empty() ? 1 : rules_.bird_damage_per_speed(birds_.front().second, object.type);
    problem_.value("life", {id}, body.birds_to_kill > 0 ? 0 : (body.life + body.defence) / per_speed);
    if (is_block) add_block(id, object.type, body, box);
    if (category == Category::pig && form_ == ProblemForm::full) problem_.goal("dead", {id});
  }

  void add_block(ObjectId id, const ObjectType& type, const BodyRules& body, const Box& box) {
    problem_.value("mass", {id}, body.mass);
    // The momentum that knocks it out of place: little for a tall post, much for a flat slab.
    problem_.value("stability", {id},
                   kStabilityUPerS * body.mass * std::clamp(box.width() / box.height(), 0.25, 3.0));
    if (type.category == Category::tnt)
      problem_.value("blast-radius", {id}, kSureBlastShare * rules_.tnt_blast.radius_u);
    for (const auto& [bird, kind] : birds_) {
      problem_.value("damage-factor", {bird, id}, rules_.bird_damage_per_speed(kind, type));
    }
  }

  // An object falls with a support if the others do not reach to both sides of its centre.
  void add_supports() {
    for (const Placed& upper : placed_) {
      if (upper.category == Category::platform) continue;
      std::vector<const Placed*> supports;
      for (const Placed& lower : placed_) {
        if (lower.id != upper.id && rests_on(upper.box, lower.box)) supports.push_back(&lower);
      }
      const double centre = upper.box.centre().x;
      for (const Placed* lost : supports) {
        const bool stays =
            std::ranges::any_of(
                supports, [&](const Placed* other) { return other != lost && other->box.low.x < centre; }) &&
            std::ranges::any_of(
                supports, [&](const Placed* other) { return other != lost && other->box.high.x > centre; });
        if (!stays && (lost->category == Category::block || lost->category == Category::tnt))
          problem_.fact("rests-on", {upper.id, lost->id});
      }
    }
  }

  void add_overhangs() {
    for (const Placed& pig : placed_) {
      if (pig.category != Category::pig) continue;
      const auto is_above = [&](const Placed& other) {
        return overlap_in_x(other.box, pig.box) && other.box.low.y > pig.box.centre().y;
      };
      double roof = std::numeric_limits<double>::infinity();
      for (const Placed& other : placed_) {
        if (other.category == Category::platform && is_above(other)) roof = std::min(roof, other.box.low.y);
      }
      for (const Placed& other : placed_) {
        if (other.category == Category::block && is_above(other) && other.box.low.y < roof)
          problem_.fact("overhangs", {other.id, pig.id});
      }
    }
  }

  void add_world() {
    const Point pivot = pivot_in(scene_, rules_);
    double far_edge = pivot.x;
    for (const Placed& object : placed_) far_edge = std::max(far_edge, object.box.high.x);
    problem_.value("pivot-x", {}, pivot.x);
    problem_.value("pivot-y", {}, pivot.y);
    problem_.value("pull", {}, rules_.launch.pull_u);
    problem_.value("launch-speed", {}, rules_.launch.speed_u_per_s);
    problem_.value("game-step", {}, rules_.world.step_s);
    problem_.value("harm", {}, 0);
    problem_.value("ground", {}, ground_y_);
    problem_.value("far-edge", {}, far_edge + 1);
    problem_.value("angle", {}, kLowestAngleDeg);
    problem_.value("lowest-angle", {}, kLowestAngleDeg);
    problem_.value("highest-angle", {}, kHighestAngleDeg);
    problem_.value("aim-rate", {}, kAimRateDegPerS);
  }

  const Scene& scene_;
  const Rules& rules_;
  ProblemForm form_;
  pddl::ProblemBuilder problem_;
  double ground_y_;
  std::vector<std::pair<ObjectId, BirdKind>> birds_;
  std::vector<Placed> placed_;
};

}  // namespace

std::string_view domain_text() {
  return embedded::birds_domain();
}

const pddl::Task& usual_domain() {
  static const pddl::Task task = loop::read_built_in_domain("domains/birds/domain.pddl", domain_text());
  return task;
}

pddl::Task to_task(const Scene& scene, const Rules& rules, ProblemForm form, const pddl::Task* domain) {
  pddl::Task task = Translator(scene, rules, form, domain != nullptr ? *domain : usual_domain()).translate();
  if (domain != nullptr) start_added_functions(task, usual_domain().domain);
  return task;
}

}  // namespace skua::birds
