// The two example pipelines make no wait, and put nothing on the default stream.
// build: emulated
#include <emulator.h>

#include "../../examples/pipelines/oracle.h"
#include "../../examples/pipelines/query.h"
#include "support/support.h"

namespace pipelines_test {

void expect_no_wait_and_no_default_stream() {
  const emulator::counters on_default = emulator::counts(nullptr);
  EXPECT_EQ(emulator::counts().waits, 0U);
  EXPECT_EQ(on_default.launches + on_default.copies + on_default.memsets + on_default.allocations,
            0U);
}

TEST(Pipelines, TheQueryNeverWaits) {
  for (const std::ptrdiff_t rows : {1, 3000}) {
    example::sales table(6, rows);
    example::query query(table);
    emulator::reset_counts();
    query.start();
    expect_no_wait_and_no_default_stream();
    EXPECT_EQ(emulator::counts().graph_launches, 6U);
    query.wait();
    EXPECT_TRUE(example::answers_are_right(table));
  }
}

TEST(Pipelines, TheQueryNeverWaitsWithoutItsGraphEither) {
  example::sales table(3, 2000);
  example::query_lane lane(table.rows);
  impel::async::event answered;
  emulator::reset_counts();
  for (int batch = 0; batch < table.batches; ++batch) {
    lane.upload(table, batch);
    answered = lane.ask(lane.queue.policy(), table.answers.data().get() + batch);
  }
  expect_no_wait_and_no_default_stream();
  answered.wait();
  EXPECT_TRUE(example::answers_are_right(table));
}

TEST(Pipelines, TheParticleStepReplaysAndNeverWaits) {
  example::particle_box box(3000);
  const example::stream stream;
  emulator::reset_counts();
  const example::graph step(stream, [&] { box.step(stream.policy()); });
  for (int done = 0; done < 3; ++done) step.launch();
  expect_no_wait_and_no_default_stream();
  stream.wait();
  EXPECT_TRUE(example::cells_are_right(box, 3));
  EXPECT_FALSE(example::cells_are_right(box, 2));
}

}  // namespace pipelines_test
