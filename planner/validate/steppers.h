#pragma once

// Odeint's controlled steppers, behind an interface that needs nothing newer than C++17. The implicit one is
// built on uBLAS, which before Boost 1.76 does not compile as C++20.

#include <functional>
#include <memory>
#include <vector>

namespace skua::validation {

/// Takes steps from the origin, in units in which an error of 1 is just allowed.
class Steppers {
 public:
  using Vector = std::vector<double>;
  enum class Method { dormand_prince, rosenbrock };

  struct System {
    std::function<void(const Vector& state, Vector& slopes)> slopes;
    /// At the origin, row by row.
    std::function<void(Vector& jacobian)> jacobian;
  };
  struct Attempt {
    bool is_accepted;
    double next_length;
  };

  Steppers(System system, std::size_t size);
  Steppers(const Steppers&) = delete;
  Steppers& operator=(const Steppers&) = delete;
  ~Steppers();

  /// `slopes` are those at the origin.
  Attempt try_step(Method method, const Vector& slopes, double length);
  /// The state at `time` into the last step that was accepted: a polynomial of degree 5 at most.
  const Vector& state_at(double time);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace skua::validation
