#include "support/platform/shared_library.h"

#include <stdexcept>

#include <dlfcn.h>

namespace skua {

SharedLibrary::SharedLibrary(const std::string& name, std::initializer_list<const char*> paths) {
  for (const char* path : paths) {
    if (handle_ == nullptr) handle_ = ::dlopen(path, RTLD_NOW);
  }
  if (handle_ == nullptr)
    throw std::runtime_error("skua needs " + name + ", which is not installed: " + ::dlerror());
}

void* SharedLibrary::address_of(const char* name) const {
  void* const address = ::dlsym(handle_, name);
  if (address == nullptr) throw std::runtime_error(::dlerror());
  return address;
}

}  // namespace skua
