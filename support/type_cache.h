#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

namespace skua {

/// Holds at most one object of each type, made by whoever asks for it first. Any thread may ask.
class TypeCache {
 public:
  template <class T, class... Arguments>
  std::shared_ptr<T> get(const Arguments&... arguments) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<void>& object = objects_[typeid(T)];
    if (!object) object = std::make_shared<T>(arguments...);
    return std::static_pointer_cast<T>(object);
  }

 private:
  std::recursive_mutex mutex_;  ///< An object may ask for another while it is being made.
  std::map<std::type_index, std::shared_ptr<void>> objects_;
};

}  // namespace skua
