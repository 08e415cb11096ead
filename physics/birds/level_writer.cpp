#include <fmt/format.h>

#include "physics/birds/level.h"
#include "support/text.h"

namespace skua::birds {
namespace {

/// Attributes such as `ax` and `ay`.
std::string write_formulas(char stem, const VectorFormula& vector) {
  std::string text;
  if (vector.x.is_given()) text += fmt::format(R"( {}x="{}")", stem, escape_xml(vector.x.text()));
  if (vector.y.is_given()) text += fmt::format(R"( {}y="{}")", stem, escape_xml(vector.y.text()));
  return text;
}

std::string write_object(const Placement& object) {
  const ObjectType& type = object.type;
  const std::string place = fmt::format(R"(x="{}" y="{}" rotation="{}")", plain_decimal(object.position.x),
                                        plain_decimal(object.position.y), plain_decimal(object.rotation_deg));
  if (object.kind) {
    return fmt::format(R"(<{} type="{}" material="" {} scaleX="{}" scaleY="{}" />)", object.kind->element,
                       object.kind->name, place, plain_decimal(object.scale.x),
                       plain_decimal(object.scale.y));
  }
  switch (type.category) {
    case Category::block:
      return fmt::format(R"(<Block type="{}" material="{}" {} />)", kShapeNames[index(type.shape)],
                         kMaterialNames[index(type.material)], place);
    case Category::pig:
      return fmt::format(R"(<Pig type="{}" material="" {} />)", kPigNames[index(type.pig)], place);
    case Category::tnt:
      return fmt::format(R"(<TNT type="" material="" {} />)", place);
    default:
      return fmt::format(R"(<Platform type="Platform" material="" {} scaleX="{}" scaleY="{}"{} />)", place,
                         plain_decimal(object.scale.x), plain_decimal(object.scale.y),
                         write_formulas('d', object.path));
  }
}

}  // namespace

// The game's reader relies on the white space between elements, so each has a line of its own.
std::string write_level(const Level& level) {
  const Camera camera = level.camera.value_or(Camera{});
  std::string text = fmt::format(R"(<?xml version="1.0" encoding="utf-8"?>
<Level width="{}">
<Camera x="{}" y="{}" minWidth="{}" maxWidth="{}" />
)",
                                 level.width, plain_decimal(camera.centre.x), plain_decimal(camera.centre.y),
                                 plain_decimal(camera.narrowest_u), plain_decimal(camera.widest_u));
  if (level.has_score) text += "<Score highScore=\"0\" />\n";
  text += "<Birds>\n";
  for (const BirdKind bird : level.birds)
    text += fmt::format("<Bird type=\"{}\" />\n", kBirdNames[index(bird)]);
  text += fmt::format("</Birds>\n<Slingshot x=\"{}\" y=\"{}\" />\n<GameObjects>\n",
                      plain_decimal(level.slingshot.x), plain_decimal(level.slingshot.y));
  for (const Placement& object : level.objects) text += write_object(object) + '\n';
  for (const VectorFormula& force : level.forces)
    text += fmt::format("<Force{} />\n", write_formulas('a', force));
  return text + "</GameObjects>\n</Level>\n";
}

}  // namespace skua::birds
