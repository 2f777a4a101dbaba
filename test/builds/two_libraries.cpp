// Loads the libraries that its arguments name, each in sight of the next, and then calls each.
#include <dlfcn.h>

#include <cstdio>
#include <vector>

int main(int argc, char** argv) {
  std::vector<void*> entries;
  for (int i = 1; i < argc; ++i) {
    void* const library = dlopen(argv[i], RTLD_NOW | RTLD_GLOBAL);
    void* const entry = library != nullptr ? dlsym(library, "last_running_sum") : nullptr;
    if (entry == nullptr) {
      std::fprintf(stderr, "%s\n", dlerror());
      return 1;
    }
    entries.push_back(entry);
  }
  constexpr int n = 50001;
  int right = 0;
  for (void* const entry : entries) right += reinterpret_cast<int (*)(int)>(entry)(n) == n ? 1 : 0;
  return right == 2 ? 0 : 1;
}
