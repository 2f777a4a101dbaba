// A whole backend in a page: a pool of std::threads, and a policy that runs every algorithm on it.
#pragma once

#include <impel/threads.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace example {

class thread_pool {
 public:
  /// `size` counts the calling thread, which always takes part.
  explicit thread_pool(int size) {
    for (int i = 1; i < size; ++i) helpers_.emplace_back([this] { serve(); });
  }

  ~thread_pool() {
    std::unique_lock lock(mutex_);
    closing_ = true;
    lock.unlock();
    posted_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  int size() const { return static_cast<int>(helpers_.size()) + 1; }

  void run(int count, impel::thread_task task) {
    std::unique_lock lock(mutex_);
    const bool leads = task_ == nullptr;  // A caller that finds the pool busy works alone.
    if (leads) {
      task_ = &task;
      unclaimed_ = count - 1;
      posted_.notify_all();
    }
    lock.unlock();
    task(0);
    if (!leads) return;
    lock.lock();
    unclaimed_ = 0;  // Nothing is left for helpers that have not yet woken.
    finished_.wait(lock, [this] { return running_ == 0; });
    task_ = nullptr;
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, [this] { return closing_ || unclaimed_ > 0; }), !closing_) {
      const impel::thread_task task = *task_;
      const int index = unclaimed_--;
      ++running_;
      lock.unlock();
      task(index);
      lock.lock();
      if (--running_ == 0) finished_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_, finished_;
  const impel::thread_task* task_ = nullptr;
  int unclaimed_ = 0, running_ = 0;
  bool closing_ = false;
  std::vector<std::thread> helpers_;
};

struct thread_pool_policy : impel::threads_execution_policy<thread_pool_policy> {
  explicit thread_pool_policy(thread_pool& threads) : pool(&threads) {}

  int thread_count() const { return pool->size(); }
  void fork_join(int count, impel::thread_task task) const { pool->run(count, task); }

  thread_pool* pool;
};

}  // namespace example
