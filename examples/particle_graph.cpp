// Captures one step of a particle simulation in a graph, and replays it as the particles move.
// Cost: a pass, a radix sort and a search for each cell, in one launch for each step. The sort's
// workspace holds a copy of the particles.
// build: costly
#include "check.h"
#include "pipelines/oracle.h"
#include "pipelines/particles.h"
#include "pipelines/stream.h"

int main() {
  constexpr int steps = 20;
  example::particle_box box(1 << 16);
  const example::stream stream;
  example::recorded_step recorded(box, stream);
  for (int done = 0; done < steps; ++done) recorded.step.launch();
  stream.wait();

  example::check(example::cells_are_right(box, steps), "each cell's range holds its particles");
}
