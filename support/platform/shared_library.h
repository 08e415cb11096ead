#pragma once

#include <initializer_list>
#include <string>

namespace skua {

/// A library that is loaded only when it is needed, since linking it would slow the start of every command.
/// It is never unloaded.
class SharedLibrary {
 public:
  /// Loads the first of these that can be loaded. Throws std::runtime_error if none can.
  SharedLibrary(const std::string& name, std::initializer_list<const char*> paths);

  /// Throws std::runtime_error if it has no such function.
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  void* address_of(const char* name) const;

  void* handle_ = nullptr;
};

}  // namespace skua
