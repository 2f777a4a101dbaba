// A policy whose backend is chosen while the program runs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../backend/cpu/threads.h"
#include "../backend/enabled.h"
#include "../dispatch/checks/reach.h"
#include "../dispatch/entry.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct threads_settings : cpu_settings {
  using opener = threads::context (*)(const cpu_settings&);
  opener open = nullptr;
};

template <class Derived>
struct threads_options
    : cpu_options<with_settings<system::cpp::execution_policy<Derived>, threads_settings>,
                  Derived> {};

/// OpenMP or TBB. They share a context, so one instantiation of an algorithm serves both.
using threads_policy = parallel_policy<threads_options>;

template <class Derived>
threads::context context_of(threads_options<Derived>& policy) {
  return policy.settings.open(policy.settings)
      .taking_from(detail::scratch_source_of(detail::derived_cast(policy)));
}

/// Whether the header of `Tag`'s threads has been included by now.
template <class Tag>
auto has_threads(Tag tag) -> std::is_same<decltype(context_of(tag)), threads::context>;

template <class Par>
threads::context open_threads(const cpu_settings& settings) {
  Par policy{};
  policy.settings = settings;
  return context_of(policy);
}

/// The threaded backends of one file. Files differ in these, yet can pass an any_policy between
/// them, so this is a parameter of the members that look a name up, and not of the class.
template <bool HasOpenMp, bool HasTbb>
struct built_threads {
  static threads_settings::opener opener_of([[maybe_unused]] std::string_view name) {
    if constexpr (HasOpenMp) {
      if (name == "omp") return &open_threads<system::omp::par_t>;
    }
    if constexpr (HasTbb) {
      if (name == "tbb") return &open_threads<system::tbb::par_t>;
    }
    return nullptr;
  }
};

template <class Omp, class Tbb>
using built_threads_t = built_threads<decltype(has_threads(Omp{}))::value,  //
                                      decltype(has_threads(Tbb{}))::value>;

/// The backends, best first, and what a file needs to have each.
struct backend_entry {
  const char* name;
  const char* cure;
};
inline constexpr backend_entry all_backends[] = {
    {"cuda", "compile with nvcc"},
    {"hip", "compile with hipcc"},
    {"omp", "compile and link with -fopenmp"},
    {"tbb", "include <impel/tbb.h> and link with -ltbb"},
    {"seq", ""}};

/// The type behind any_policy and its kin. It holds a policy of `Gpu` if that exists, or of a CPU
/// if `HasCpu`. A call compiles each case. `Space` is the type of its workspace, if it has one.
template <class Gpu, bool HasCpu, class Space = void>
class chosen_policy : public execution_policy<chosen_policy<Gpu, HasCpu, Space>> {
  using omp_tag = system::omp::tag;
  using tbb_tag = system::tbb::tag;

  template <class Policy>
  using if_fixed = std::enable_if_t<is_policy<Policy> && !is_dispatcher<Policy>, int>;

 public:
  using own_policy = chosen_policy;
  using dispatches = void;
  using gpu_system = Gpu;

  /// The first of `available()`.
  template <class Omp = omp_tag, class Tbb = tbb_tag, class Threads = built_threads_t<Omp, Tbb>>
  chosen_policy() {
    for (const backend_entry& backend : all_backends) {
      if (choose<Threads>(backend.name)) return;
    }
    refuse<Threads>(Gpu::name);
  }

  /// The backend called "seq", "omp", "tbb", "cuda" or "hip". Throws std::invalid_argument, with
  /// the names that would do, if it is unknown or cannot run here.
  template <class Omp = omp_tag, class Tbb = tbb_tag, class Threads = built_threads_t<Omp, Tbb>>
  explicit chosen_policy(std::string_view backend) {
    if (!choose<Threads>(backend)) refuse<Threads>(backend);
  }

  /// The same, where a null pointer is an unknown name.
  template <class Omp = omp_tag, class Tbb = tbb_tag, class Threads = built_threads_t<Omp, Tbb>>
  explicit chosen_policy(const char* backend) {
    if (!backend || !choose<Threads>(backend)) refuse<Threads>(backend ? backend : "");
  }

  // NOLINTBEGIN(google-explicit-constructor): a function that takes any_policy takes any policy.

  /// A system's `par` or one of its kin, with its options. Throws if that backend cannot run here.
  template <class Policy, if_fixed<Policy> = 0, class Omp = omp_tag, class Tbb = tbb_tag,
            class Threads = built_threads_t<Omp, Tbb>>
  chosen_policy(const Policy& policy) {
    static_assert(is_own_policy<Policy> && !is_valid<allocator_member, Policy>,
                  "impel: an any_policy cannot hold an allocator or a policy of your own; make it "
                  "from seq, or from a system's par with or without options.");
    constexpr const char* backend = backend_of<Policy>();
    if (!choose<Threads>(backend)) refuse<Threads>(backend);
    if constexpr (!detail::is_gpu<Policy>) {
      static_cast<cpu_settings&>(cpu_.settings) = detail::settings_of<cpu_settings>(policy);
    } else if constexpr (Gpu::exists) {
      gpu_.settings = detail::settings_of<decltype(gpu_.settings)>(policy);
    }
  }

  /// Between any_policy, any_cpu_policy and any_gpu_policy. Throws if the backend does not fit.
  template <class OtherGpu, bool OtherHasCpu, class Omp = omp_tag, class Tbb = tbb_tag,
            class Threads = built_threads_t<Omp, Tbb>>
  chosen_policy(const chosen_policy<OtherGpu, OtherHasCpu>& other)
      : name_(other.name_), is_gpu_(other.is_gpu_), cpu_(other.cpu_) {
    if (is_gpu_ ? !Gpu::exists : !HasCpu) refuse<Threads>(name_);
    if constexpr (std::is_same_v<Gpu, OtherGpu>) gpu_ = other.gpu_;
  }

  // NOLINTEND(google-explicit-constructor)

  /// The names of the backends that this file has and this machine can run, best first.
  template <class Omp = omp_tag, class Tbb = tbb_tag, class Threads = built_threads_t<Omp, Tbb>>
  static std::vector<std::string> available() {
    std::vector<std::string> names;
    for (const backend_entry& backend : all_backends) {
      if (can_run<Threads>(backend.name)) names.emplace_back(backend.name);
    }
    return names;
  }

  const char* name() const { return name_; }
  bool is_gpu() const { return is_gpu_; }

  /// The same policy on `stream`, if it is a GPU's.
  template <class Stream, std::enable_if_t<!std::is_integral_v<Stream>, int> = 0>
  [[nodiscard]] chosen_policy on([[maybe_unused]] Stream stream) const {
    chosen_policy policy = *this;
    if constexpr (Gpu::exists) policy.gpu_ = gpu_.on(stream);
    return policy;
  }

  /// A literal 0 is a stream too.
  [[nodiscard]] chosen_policy on(std::nullptr_t stream) const { return on<std::nullptr_t>(stream); }

  /// The same policy on at most `count` threads, if it is a CPU's.
  [[nodiscard]] chosen_policy with_threads(int count) const {
    chosen_policy policy = *this;
    policy.cpu_ = cpu_.with_threads(count);
    return policy;
  }

  /// The same policy with a grain of `items`, if it is a CPU's.
  [[nodiscard]] chosen_policy with_grain(index_t items) const {
    chosen_policy policy = *this;
    policy.cpu_ = cpu_.with_grain(items);
    return policy;
  }

  /// The same policy, with scratch memory from a workspace.
  template <class Workspace>
  [[nodiscard]] chosen_policy<Gpu, HasCpu, plain_t<Workspace>> operator()(Workspace&& space) const {
    static_assert(is_valid<arena_call, execute_with_allocator<Workspace, threads_options>> &&
                      std::is_lvalue_reference_v<Workspace>,
                  "impel: an any_policy takes a workspace that you keep, and no other allocator.");
    return {*this, &space};
  }

  /// Returns `function(policy)`, for a policy of a fixed backend that does what this one does.
  template <class Function>
  auto visit(Function&& function) const {
    static_assert(HasCpu || Gpu::exists || never<Function>,
                  "impel: an any_gpu_policy needs a GPU backend; compile with nvcc or hipcc.");
    if constexpr (!HasCpu) {
      auto policy = gpu_;
      return apply(function, policy);
    } else {
      if constexpr (Gpu::exists) {
        if (auto policy = gpu_; is_gpu_) return apply(function, policy);
      }
      if (threads_policy policy = cpu_; policy.settings.open) return apply(function, policy);
      system::cpp::par_t policy{};
      return apply(function, policy);
    }
  }

  template <class Algorithm, class... Args>
  auto dispatch(Args&... args) const {
    return visit([&](auto& policy) {
      // In these two cases on_host::dispatch makes the check.
      if constexpr (!IMPEL_CHECKS_CALLS && !call_traits_of<Algorithm, Args...>::has_run_time_memory)
        check_reach(type_box<Algorithm>{}, policy, args...);
      return detail::on_host::dispatch<Algorithm>(policy, args...);
    });
  }

 private:
  template <class, bool, class>
  friend class chosen_policy;

  template <class Other>
  chosen_policy(const Other& other, Space* space)
      : name_(other.name_),
        is_gpu_(other.is_gpu_),
        cpu_(other.cpu_),
        gpu_(other.gpu_),
        space_(space) {}

  template <class Function, class Policy>
  auto apply(Function& function, Policy& policy) const {
    if constexpr (std::is_void_v<Space>) {
      return function(policy);
    } else {
      auto with_space = policy(*space_);
      return function(with_space);
    }
  }

  template <class Policy>
  static constexpr const char* backend_of() {
    if (std::is_base_of_v<system::cuda::execution_policy<Policy>, Policy>) return "cuda";
    if (std::is_base_of_v<system::hip::execution_policy<Policy>, Policy>) return "hip";
    if (std::is_base_of_v<system::omp::execution_policy<Policy>, Policy>) return "omp";
    return std::is_base_of_v<system::tbb::execution_policy<Policy>, Policy> ? "tbb" : "seq";
  }

  template <class Threads>
  static bool can_run(std::string_view backend) {
    if (backend == Gpu::name) return Gpu::reason_for_absence() == nullptr;
    return HasCpu && (backend == "seq" || Threads::opener_of(backend) != nullptr);
  }

  static const backend_entry* entry_of(std::string_view backend) {
    for (const backend_entry& entry : all_backends) {
      if (backend == entry.name) return &entry;
    }
    return nullptr;
  }

  template <class Threads>
  bool choose(std::string_view backend) {
    if (!can_run<Threads>(backend)) return false;
    name_ = entry_of(backend)->name;
    is_gpu_ = backend == Gpu::name;
    cpu_.settings.open = Threads::opener_of(backend);
    return true;
  }

  static std::string reason_to_refuse(std::string_view backend) {
    if (backend == Gpu::name && (Gpu::exists || !HasCpu)) {
      const char* reason = Gpu::reason_for_absence();
      return std::string("cannot run here (") + (reason ? reason : "the runtime failed") + ")";
    }
    const backend_entry* entry = entry_of(backend);
    if (!entry) return "is not the name of a backend";
    const bool names_gpu = backend == "cuda" || backend == "hip";
    if (!names_gpu && !HasCpu) return "is a CPU's, which an any_gpu_policy cannot hold";
    if (backend == built_gpu::name) return "is a GPU's, which an any_cpu_policy cannot hold";
    return std::string("is not in this build (") + entry->cure + ")";
  }

  template <class Threads>
  [[noreturn]] static void refuse(std::string_view backend) {
    std::string names;
    for (const std::string& each : available<omp_tag, tbb_tag, Threads>())
      names += (names.empty() ? "" : ", ") + each;
    constexpr std::size_t longest_shown = 80;
    report_misuse("any_policy", "\"%s\" %s; the available backends are: %s.",
                  std::string(backend.substr(0, longest_shown)).c_str(),
                  reason_to_refuse(backend).c_str(), names.empty() ? "none" : names.c_str());
  }

  const char* name_ = nullptr;
  bool is_gpu_ = false;
  threads_policy cpu_{};
  typename Gpu::par_t gpu_{};
  Space* space_ = nullptr;
};

struct size_query;

template <class Gpu, bool HasCpu>
inline constexpr bool is_size_query<chosen_policy<Gpu, HasCpu, size_query>> = true;

}  // namespace detail

/// A policy of any backend that this file is built for, chosen at run time. Every call compiles a
/// case for the GPU and cases for the CPU, so its functors must suit both.
using any_policy = detail::chosen_policy<detail::built_gpu, true>;

/// The same among the CPU backends alone, for functors and types that only the host can run.
using any_cpu_policy = detail::chosen_policy<detail::no_gpu, true>;

/// The same for the GPU alone, for `__device__` functors.
using any_gpu_policy = detail::chosen_policy<detail::built_gpu, false>;

IMPEL_NAMESPACE_END
