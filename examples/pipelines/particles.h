// Particles in a square box that wraps around, and the step that keeps them sorted by grid cell.
#pragma once

#include <impel/algorithm.h>
#include <impel/device_vector.h>
#include <impel/iterator.h>
#include <impel/workspace.h>

#include "scramble.h"
#include "stream.h"

namespace example {

/// The box is 2^32 wide, so positions wrap by themselves.
struct alignas(16) particle {
  std::uint32_t x, y, speed_x, speed_y;
};

struct scattered_particle {
  IMPEL_HOST_DEVICE particle operator()(std::ptrdiff_t i) const {
    constexpr std::uint32_t fastest = 1U << 23U;
    return {scramble(i, 1), scramble(i, 2), scramble(i, 3) % (2 * fastest) - fastest,
            scramble(i, 4) % (2 * fastest) - fastest};
  }
};

struct move_and_bin {
  unsigned side_bits;

  IMPEL_HOST_DEVICE std::uint32_t operator()(particle& one) const {
    one.x += one.speed_x;
    one.y += one.speed_y;
    return one.y >> (32 - side_bits) << side_bits | one.x >> (32 - side_bits);
  }
};

struct particle_box {
  /// The grid has about 16 particles to a cell.
  explicit particle_box(std::size_t count) : particles(count), cells(count) {
    while (std::size_t{32} << 2 * side_bits < count) ++side_bits;
    starts.resize((std::size_t{1} << 2 * side_bits) + 1);
    impel::tabulate(particles.begin(), particles.end(), scattered_particle{});
  }

  /// Afterwards cell `c` holds the particles from `starts[c]` to `starts[c + 1]`. No call here has
  /// a result, so under par_nosync none waits.
  template <class Policy>
  void step(const Policy& policy) {
    impel::transform(policy, particles.begin(), particles.end(), cells.begin(),
                     move_and_bin{side_bits});
    impel::stable_sort_by_key(policy, cells.begin(), cells.end(), particles.begin());
    const impel::counting_iterator<std::uint32_t> cell(0);
    impel::lower_bound(policy, cells.begin(), cells.end(), cell,
                       cell + static_cast<std::ptrdiff_t>(starts.size()), starts.begin());
  }

  unsigned side_bits = 1;
  impel::device_vector<particle> particles;
  impel::device_vector<std::uint32_t> cells;
  impel::device_vector<std::uint32_t> starts;
};

/// A step as one launch. With a workspace, the graph allocates nothing.
struct recorded_step {
  recorded_step(particle_box& box, const stream& on)
      : space(on.policy(),
              impel::workspace_size(on.policy(), [&](auto policy) { box.step(policy); })),
        step(on, [&] { box.step(on.policy()(space)); }) {}

  impel::workspace space;
  graph step;
};

}  // namespace example
