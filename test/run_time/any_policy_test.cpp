// build: costly
#include <impel/any_vector.h>
#include <impel/iterator/counting_iterator.h>
#include <impel/iterator/permutation_iterator.h>
#include <impel/iterator/zip_iterator.h>
#include <impel/memory/malloc.h>
#include <impel/reduce.h>
#include <impel/transform.h>

#include <list>
#include <memory>
#include <numeric>
#include <string>

#include "container/random_edits.h"
#include "support/misuse.h"
#include "support/support.h"

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)
#include <emulator.h>
#endif

namespace any_policy_test {

using impel::any_policy;
using impel::any_vector;
using numbers = std::vector<int>;
using test::refuses;

constexpr const char* gpu_name = impel::detail::built_gpu::name;

std::string listed(const std::vector<std::string>& names) {
  std::string text = "the available backends are: ";
  for (const std::string& name : names) text += name + (&name == &names.back() ? "." : ", ");
  return text;
}

numbers contents(const any_vector<int>& v) { return {v.begin(), v.end()}; }

int total_of(const any_policy& policy, const any_vector<int>& v) {
  return impel::reduce(policy, v.begin(), v.end());
}

TEST(AnyPolicy, ListsTheBackendsOfTheBuildBestFirst) {
  std::vector<std::string> expected;
  if (test::is_gpu) expected.emplace_back(gpu_name);
  if (IMPEL_HAS_OMP) expected.emplace_back("omp");
#ifdef __TBB_parallel_for_H
  expected.emplace_back("tbb");
#endif
  expected.emplace_back("seq");
  EXPECT_EQ(any_policy::available(), expected);
  EXPECT_EQ(any_policy().name(), expected.front());
  EXPECT_EQ(any_policy().is_gpu(), test::is_gpu);
}

TEST(AnyPolicy, RefusesOtherNamesWithTheListOfThoseThatWouldDo) {
  const std::string names = listed(any_policy::available());
  const std::string long_name(5000, 'x');
  for (const char* name : {"", "OMP", "%s%n", "a GPU", long_name.c_str()})
    EXPECT_TRUE(refuses([&] { any_policy{name}; }, {"is not the name of a backend", names}));
  EXPECT_TRUE(refuses([] { any_policy{static_cast<const char*>(nullptr)}; }, {names}));
  const std::string other_gpu = std::string(gpu_name) == "hip" ? "cuda" : "hip";
  EXPECT_TRUE(refuses([&] { any_policy{other_gpu}; }, {"is not in this build (compile", names}));
}

TEST(AnyPolicy, GivesTheOraclesAnswersOnEveryBackend) {
  const numbers items = test::random_values<int>(5000, -99, 99);
  for (const std::string& name : any_policy::available()) {
    const any_policy policy = any_policy(name).with_threads(2).with_grain(100);
    EXPECT_EQ(policy.name(), name);
    any_vector<int> v(policy, items);
    EXPECT_EQ(impel::transform(policy, v.begin(), v.end(), v.begin(), impel::negate<int>()),
              v.end());
    EXPECT_EQ(total_of(policy, v), -std::accumulate(items.begin(), items.end(), 0)) << name;
  }
}

TEST(AnyPolicy, KeepsTheBackendAndTheOptionsOfAPolicy) {
  EXPECT_STREQ(any_policy(impel::seq).name(), "seq");
  EXPECT_STREQ(any_policy(impel::device).name(), any_policy().name());
#if IMPEL_HAS_OMP
  const auto threads_of = [](auto& fixed) {
    return impel::detail::settings_of<impel::detail::cpu_settings>(fixed).threads;
  };
  EXPECT_EQ(any_policy(impel::omp::par.with_threads(3)).visit(threads_of), 3);
  EXPECT_EQ(impel::any_cpu_policy(any_policy("omp").with_threads(5)).visit(threads_of), 5);
#endif
}

TEST(AnyPolicy, AmongCpusTakesWhatOnlyTheHostCanRun) {
  const std::list<std::string> words{"a", "b", "c"};
  impel::any_vector<std::string, impel::any_cpu_policy> v({}, words.begin(), words.end());
  v[1] = "long enough to need memory of its own";
  EXPECT_FALSE(v.policy().is_gpu());
  EXPECT_EQ(impel::reduce(v.policy(), words.begin(), words.end()), "abc");
  EXPECT_EQ(static_cast<std::string>(v[1]), "long enough to need memory of its own");
}

TEST(AnyPolicy, NeverMallocsHostMemoryForAGpu) {
  const any_policy cpu("seq");
  const auto memory = impel::malloc<int>(cpu, 1);
  *memory = 4;
  EXPECT_EQ(*memory.get(), 4);
  impel::free(cpu, memory);
  if (!test::is_gpu) return;
  EXPECT_TRUE(refuses([] { impel::malloc<int>(any_policy(), 1); }, {"use an any_vector"}));
}

TEST(AnyVector, InsertsAMoveOnlyElement) {
  any_vector<std::unique_ptr<int>, impel::any_cpu_policy> v({}, 1);
  v.insert(v.begin(), std::make_unique<int>(7));
  EXPECT_EQ(**v.data().get(), 7);
  EXPECT_EQ(v.size(), 2U);
}

TEST(AnyVector, EditsAsAStdVectorDoesOnEveryBackend) {
  const auto edit = [](auto& v) {
    v.resize(4, 7);
    v.push_back(1);
    v[0] = 2;
    v.back() += 10;
    v.insert(v.begin() + 1, {5, 6});
    v.insert(v.end(), 2, 9);
    v.erase(v.begin() + 2, v.begin() + 4);
    v.pop_back();
    v.resize(v.size() + 1);
  };
  numbers expected{3, 4};
  edit(expected);
  for (const std::string& name : any_policy::available()) {
    any_vector<int> v(any_policy(name), {3, 4});
    edit(v);
    EXPECT_EQ(contents(v), expected) << name;
    EXPECT_THROW(v.at(v.size()), std::out_of_range);
    EXPECT_THROW(v.reserve(v.max_size() + 1), std::length_error);
  }
}

TEST(AnyVector, CopiesToAndFromEveryBackendAndKindOfVector) {
  const numbers items{1, 2, 3};
  for (const std::string& from : any_policy::available()) {
    const any_vector<int> source(any_policy(from), items);
    EXPECT_TRUE(test::same(impel::host_vector<int>(source), items)) << from;
    EXPECT_TRUE(test::same(impel::device_vector<long>(source), {1, 2, 3})) << from;
    EXPECT_TRUE(test::same(source, items)) << from;
    for (const std::string& to : any_policy::available()) {
      any_vector<int> target(any_policy(to), source);
      EXPECT_EQ(total_of(any_policy(to), target), 6) << from << " to " << to;
      const any_vector<long> widened(any_policy(to), source);
      EXPECT_EQ(widened.back(), 3) << from << " to " << to;
      target = source;
      EXPECT_EQ(target.policy().name(), from);
      EXPECT_EQ(total_of(source.policy(), target), 6) << from << " to " << to;
    }
  }
}

#if defined(IMPEL_EMULATED_CUDA) || defined(IMPEL_EMULATED_HIP)

TEST(AnyPolicy, LaunchesOnItsStreamOnlyWhenItIsAGpus) {
  cudaStream_t stream = nullptr;
  ASSERT_EQ(cudaStreamCreate(&stream), cudaSuccess);
  for (const any_policy& policy : {any_policy(), any_policy("seq")}) {
    const any_vector<int> v(policy, {1, 2});
    emulator::reset_counts();
    EXPECT_EQ(total_of(policy.on(stream), v), 3);
    EXPECT_EQ(emulator::counts(stream).launches, policy.is_gpu() ? 1U : 0U);
    EXPECT_EQ(emulator::counts().launches, emulator::counts(stream).launches);
  }
  EXPECT_EQ(cudaStreamDestroy(stream), cudaSuccess);
}

TEST(AnyPolicy, WithNoGpuChoosesACpuButNeverInPlaceOfAGpuThatWasAskedFor) {
  const emulator::saved_settings saved;
  emulator::settings().devices = 0;
  const std::string names = listed(impel::any_cpu_policy::available());
  const any_vector<int> v(any_policy(), {1, 2});
  EXPECT_STREQ(v.policy().name(), impel::any_cpu_policy().name());
  EXPECT_EQ(total_of(v.policy(), v) + v[0], 4);
  EXPECT_TRUE(refuses([] { any_policy{gpu_name}; }, {"cannot run here", names}));
  EXPECT_TRUE(refuses([] { any_policy{impel::device}; }, {"cannot run here", names}));
  EXPECT_TRUE(refuses([] { impel::any_gpu_policy(); }, {"cannot run here", "are: none."}));
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

#endif
#if IMPEL_GPU_KERNELS

TEST(AnyPolicy, NarrowsOnlyToATypeThatHoldsItsBackend) {
  EXPECT_STREQ(impel::any_gpu_policy(any_policy()).name(), gpu_name);
  EXPECT_TRUE(refuses([] { impel::any_gpu_policy{any_policy("seq")}; }, {"is a CPU's"}));
  EXPECT_TRUE(refuses([] { impel::any_cpu_policy{any_policy()}; }, {"is a GPU's"}));
}

TEST(AnyPolicy, RefusesTheMemoryOfAnotherBackend) {
  const any_policy gpu;
  const any_policy cpu("seq");
  const any_vector<int> on_gpu(gpu, 4);
  const any_vector<int> on_cpu(cpu, 4);
  const test::vector<int> on_device(4);
  const numbers on_host(4);
  const auto sums = [](const auto& policy, const auto& v) {
    return [&] { impel::reduce(policy, v.begin(), v.end()); };
  };
  const std::string from_gpu = "impel::reduce: argument 1 is in GPU memory";
  const std::string from_host = "impel::reduce: argument 1 is in pageable host memory";
  EXPECT_TRUE(refuses(sums(cpu, on_gpu), {from_gpu, "any_vector's policy()"}));
  EXPECT_TRUE(refuses(sums(gpu, on_cpu), {from_host, "any_vector's policy()"}));
  EXPECT_TRUE(refuses(sums(cpu, on_device), {from_gpu, "host_vector"}));
  EXPECT_TRUE(refuses(sums(gpu, on_host), {from_host, "device_vector"}));
  EXPECT_TRUE(refuses(sums(impel::seq, on_gpu), {from_gpu}));
  EXPECT_TRUE(refuses(sums(impel::device, on_cpu), {from_host}));
}

struct ignore {
  template <class Row>
  IMPEL_HOST_DEVICE void operator()(const Row& /*row*/) const {}
};

TEST(AnyPolicy, FindsTheMemoryBehindFancyIterators) {
  const any_vector<int> on_gpu(any_policy(), 4);
  const numbers on_host(4);
  const auto mixed = impel::make_zip_iterator(
      on_host.begin(),
      impel::make_permutation_iterator(on_gpu.rbegin(), impel::counting_iterator<int>(0)));
  EXPECT_TRUE(refuses([&] { impel::for_each_n(impel::seq, mixed, 4, ignore{}); },
                      {"argument 1 is in GPU memory"}));
}

#endif

TEST(AnyVector, ReadsAFancyRangeOverItselfBeforeWriting) {
  for (const std::string& name : any_policy::available())
    random_edits::expect_reads_itself_before_writing(any_vector<int>(any_policy(name)));
}

}  // namespace any_policy_test
