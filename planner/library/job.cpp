#include "planner/library/job.h"

namespace skua {

Planning::Job::Job(std::shared_ptr<library::Engine> engine, std::shared_ptr<const library::Snapshot> snapshot,
                   PlanOptions options, Pace pace)
    : options_(std::move(options)), pace_(pace), on_cancel_(options_.cancel, [this] { cancel(); }) {
  if (pace == Pace::sliced) options_.threads = 1;
  thread_ = std::jthread([this, own = std::move(engine), view = std::move(snapshot)]() mutable {
    run(std::move(own), std::move(view));
  });
}

void Planning::Job::run(std::shared_ptr<library::Engine> engine,
                        std::shared_ptr<const library::Snapshot> snapshot) {
  try {
    wait_for_turn();
    const Budget budget(
        {options_.time_limit, options_.memory_limit_bytes, [this] { return wait_for_turn(); }},
        stop_.get_token());
    plan_ = engine->plan(*snapshot, options_, budget);
  } catch (...) {
    failure_ = std::current_exception();
  }
  // The world may use both again as soon as it sees that the job is done.
  engine.reset();
  snapshot.reset();
  const std::scoped_lock lock(mutex_);
  is_done_ = true;
  changed_.notify_all();
}

Seconds Planning::Job::wait_for_turn() {
  std::unique_lock lock(mutex_);
  if (pace_ == Pace::free || (has_turn_ && Clock::now() < slice_end_)) return {};
  const Stopwatch pause;
  if (slice_end_ != Clock::time_point{}) has_turn_ = false;
  changed_.notify_all();
  changed_.wait(lock, [&] { return has_turn_ || pace_ == Pace::free; });
  slice_end_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(slice_);
  return pause.elapsed();
}

bool Planning::Job::is_done() const {
  const std::scoped_lock lock(mutex_);
  return is_done_;
}

bool Planning::Job::advance(Seconds slice) {
  std::unique_lock lock(mutex_);
  if (pace_ == Pace::free) return changed_.wait_for(lock, slice, [&] { return is_done_; });
  slice_ = std::min(slice, Seconds(std::chrono::hours(24)));
  has_turn_ = true;
  changed_.notify_all();
  changed_.wait(lock, [&] { return is_done_ || !has_turn_; });
  return is_done_;
}

void Planning::Job::set_free() {
  const std::scoped_lock lock(mutex_);
  pace_ = Pace::free;
  changed_.notify_all();
}

void Planning::Job::cancel() {
  stop_.request_stop();
  set_free();
}

Plan Planning::Job::get() {
  set_free();
  if (thread_.joinable()) thread_.join();
  if (failure_) std::rethrow_exception(failure_);
  return plan_;
}

Planning::Planning(std::unique_ptr<Job> job) : job_(std::move(job)) {}
Planning::Planning(Planning&&) noexcept = default;
Planning& Planning::operator=(Planning&&) noexcept = default;
Planning::~Planning() = default;

bool Planning::is_done() const {
  return job_->is_done();
}
bool Planning::advance(std::chrono::duration<double> slice) {
  return job_->advance(slice);
}
void Planning::cancel() {
  job_->cancel();
}
Plan Planning::get() {
  return job_->get();
}

}  // namespace skua
