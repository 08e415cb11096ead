#include "physics/birds/kind.h"

namespace skua::birds {

// The build lists the files in kinds/, and NAME.cpp there defines add_NAME.
#define SKUA_KIND(name) void add_##name(Catalogue& all);
SKUA_KINDS
#undef SKUA_KIND

const Catalogue& catalogue() {
  static const Catalogue known = [] {
    Catalogue all;
#define SKUA_KIND(name) add_##name(all);
    SKUA_KINDS
#undef SKUA_KIND
    return all;
  }();
  return known;
}

}  // namespace skua::birds
