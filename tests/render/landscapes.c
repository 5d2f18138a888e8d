/* The geometry of the pictures that show why: arrows, dragged lines, the hidden space, shares and the error surface. */
#include "algorithms/layered/show/weight-slice.h"
#include "experiment/move.h"
#include "render/plots/responses.h"
#include "render/scene/handle.h"
#include "render/scene/scene-content.h"
#include "runs.h"
#include "scene-checks.h"

#include <math.h>

/* As the plots number them. */
enum
{
  GROUP_CURVE = 1,
  GROUP_SHARE = 20,
  GROUP_ARROW = 40,
  GROUP_POINT = 201,
};

static Scene *
plot_scene (const Snapshot *snapshot, const char *plot, double width, double height)
{
  g_autoptr (View) view = view_new ();

  view->plots[PANEL_PLOT] = plot;
  view->device_scale = 1;
  return scene_build (PANEL_PLOT, snapshot, view, width, height, NULL);
}

static const Item *
find_item (const Scene *scene, guint group, gint64 unit, gint64 part)
{
  ItemId id = item_id (group, 0, unit, part);
  const Item *item = g_hash_table_lookup (scene->by_id, &id);

  g_assert_nonnull (item);
  return item;
}

/* By way of the pipeline, at a place in units. */
static double
net_at (const Scene *scene, const Snapshot *snapshot, size_t unit, Point place)
{
  const Network *network = snapshot->now->network;
  Point value = axes_value (&scene->plane.axes, place);
  double raw[] = { value.x, value.y }, inputs[2];

  pipeline_encode (snapshot->setup->dataset->pipeline, raw, inputs);
  return network_weight (network, 0, unit, 0) * inputs[0] + network_weight (network, 0, unit, 1) * inputs[1]
         + network_weight (network, 0, unit, EDIT_BIAS);
}

static Point
arrow_of (const Scene *scene, int part)
{
  Point from = find_item (scene, GROUP_ARROW, part, 0)->path.points[0];
  Point to = find_item (scene, GROUP_ARROW, part, 1)->path.points[0];

  return (Point){ to.x - from.x, to.y - from.y };
}

/* The neuron's line is the only long path of its width. */
static Point
point_of_line (const Scene *scene)
{
  for (guint i = 0; i < scene->items->len; i++)
    {
      const Item *item = &g_array_index (scene->items, Item, i);

      if (item->kind == ITEM_PATH && item->path.line_width == STROKE_FIRM && item->path.n_points > 10)
        return item->path.points[item->path.n_points / 4];
    }
  g_assert_not_reached ();
}

static void
test_arrows (void)
{
  g_autoptr (Experiment) run = run_new ("moons", "adaline", "rate", "0.2", NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (run, 6);

  for (int width = 300; width < 1400; width += 500)
    {
      g_autoptr (Scene) scene = plot_scene (snapshot, "regions", width, 500);
      Point now = arrow_of (scene, 0), before = arrow_of (scene, 1), change = arrow_of (scene, 2);
      Point centre = box_centre (scene->plane.axes.box);
      double net = net_at (scene, snapshot, 0, centre);
      double along = net_at (scene, snapshot, 0, (Point){ centre.x + now.x / 2, centre.y + now.y / 2 }) - net;
      double across = net_at (scene, snapshot, 0, (Point){ centre.x - now.y / 2, centre.y + now.x / 2 }) - net;

      g_assert_cmpfloat (fabs (across), <, 1e-3 * along);
      g_assert_cmpfloat (fabs (net_at (scene, snapshot, 0, point_of_line (scene))), <, 1e-3 * along);
      g_assert_cmpfloat_with_epsilon (before.x + change.x, now.x, 1e-6);
      g_assert_cmpfloat_with_epsilon (before.y + change.y, now.y, 1e-6);
    }
}

static Point
in_pixels (const Scene *scene, Point place)
{
  return (Point){ place.x * scene->scale, place.y * scene->scale };
}

/* Whether moved or turned, and for each of Madaline's lines. */
static void
test_drag (void)
{
  for (int index = 0; index < 4; index++)
    {
      g_autoptr (Experiment) run = run_new ("xor", "madaline", "hidden", "2", "vote", "or", NULL);
      g_autoptr (Snapshot) snapshot = run_snapshot_at (run, POSITION_END);
      g_autoptr (Scene) scene = plot_scene (snapshot, "regions", 700, 500);
      const Handle *handle = scene_next_handle (scene, 0, index + 1);
      Point to = { handle->at.x + 25, handle->at.y + 8 };
      g_autoptr (GArray) edits =
          scene_drag_handle (scene, handle, in_pixels (scene, handle->at), in_pixels (scene, to));
      g_autoptr (Snapshot) edited = NULL;
      Axis nets = { AXIS_EMPTY };

      g_assert_true (
          move_apply (&(Move){ MOVE_EDIT, .edits = (Edit *) edits->data, .n_edits = edits->len }, run, NULL, NULL));
      edited = experiment_snapshot (run, SNAPSHOT_BEFORE, NULL);
      for (int side = 0; side < 4; side++)
        axis_include (&nets, net_at (scene, edited, index / 2,
                                     (Point){ to.x + (side & 1 ? 2 : -2), to.y + (side & 2 ? 2 : -2) }));
      g_assert_true (nets.low < 0 && nets.high > 0);
    }
}

/* With many neurons, the output's line is upright, so the classes are parted by x alone. */
static void
test_hidden_space (void)
{
  g_autoptr (Experiment) run = run_new ("parity", "backprop", "hidden", "8", NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (run, POSITION_END);
  g_autoptr (Scene) scene = plot_scene (snapshot, "hidden-space", 700, 500);
  const Samples *rows = snapshot->setup->dataset->train;
  Axis places[2] = { { AXIS_EMPTY }, { AXIS_EMPTY } };

  g_assert_cmpfloat (snapshot->train.accuracy, ==, 1);
  for (size_t row = 0; row < rows->n_rows; row++)
    axis_include (&places[rows->classes[row]], find_item (scene, GROUP_POINT, (gint64) row, 0)->node.box.x);
  g_assert_cmpfloat (places[0].high, <, places[1].low);
}

static double
rise (const Item *item)
{
  return item->path.points[item->path.n_points * 3 / 4].y - item->path.points[item->path.n_points / 4].y;
}

static void
test_shares (void)
{
  g_autoptr (Experiment) run = run_new ("curve", "backprop", "hidden", "3", NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (run, 30000);
  g_autoptr (Scene) scene = plot_scene (snapshot, "contributions", 700, 500);
  double sum = 0;

  for (int unit = 0; unit < 3; unit++)
    sum += rise (find_item (scene, GROUP_SHARE, unit, 0));
  g_assert_cmpfloat (fabs (sum), >, 20);
  g_assert_cmpfloat_with_epsilon (sum, rise (find_item (scene, GROUP_CURVE, 0, 0)), 1);
}

static void
test_surface (void)
{
  g_autoptr (Experiment) run = run_new ("xor", "backprop", "hidden", "3,2", NULL);
  g_autoptr (Snapshot) start = run_snapshot_at (run, 0);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (run, 6000);
  g_autoptr (View) view = view_new ();
  const Dataset *dataset = snapshot->setup->dataset;
  SceneBuilder *builder = scene_builder_new (snapshot, view, 700, 500, NULL);
  g_autoptr (WeightSlice) slice = weight_slice_new (builder, snapshot->result);

  g_assert_true (slice->follows_path);
  for (int is_now = 0; is_now < 2; is_now++)
    {
      Point at = g_array_index (slice->path, Point, is_now ? slice->path->len - 1 : 0);
      Axes axes = { { 0, 0, 100, 100 }, { NULL, at.x - 1e-9, at.x + 1e-9 }, { NULL, at.y - 1e-9, at.y + 1e-9 } };
      Scores scores = scores_measure ((is_now ? snapshot : start)->result, dataset->train, dataset->pipeline, NULL);
      size_t side;
      g_autofree double *errors = weight_slice_measure (slice, builder, &axes, &side);

      g_assert_cmpfloat_with_epsilon (errors[0] * errors[0], scores.mse, 1e-6);
    }
  shared_unref (scene_builder_finish (builder));
}

static void
test_negative (void)
{
  g_autoptr (Experiment) run = run_new ("letters", "hopfield", "cue-noise", "0.9", NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (run, POSITION_END);
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) scene = scene_build (PANEL_ERROR, snapshot, view, 500, 300, NULL);

  g_assert_true (scene_has_text (scene, "Negative of “E”"));
}

static void
test_wires (void)
{
  g_autoptr (Experiment) run = run_new ("four-cells", "hopfield", "cue", "0100", NULL);
  g_autoptr (View) view = view_new ();

  for (Position position = 1; position < 7; position++)
    {
      g_autoptr (Snapshot) snapshot = run_snapshot_at (run, position);

      for (view->asks = 0; view->asks < 2; view->asks++)
        {
          g_autoptr (Scene) scene = scene_build (PANEL_NETWORK, snapshot, view, 700, 400, NULL);

          assert_scene_is_tidy (scene, "wires");
          g_assert_cmpint (scene_has_text (scene, "E = −12"), ==, position >= 5 + (Position) view->asks);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/landscapes/arrows-add-up-and-stand-on-their-line", test_arrows);
  g_test_add_func ("/landscapes/dragged-line-follows-the-pointer", test_drag);
  g_test_add_func ("/landscapes/hidden-space-parts-the-learned-classes", test_hidden_space);
  g_test_add_func ("/landscapes/shares-add-up-to-the-curve", test_shares);
  g_test_add_func ("/landscapes/surface-has-the-true-error-at-both-ends", test_surface);
  g_test_add_func ("/landscapes/energy-names-the-negative-that-was-recalled", test_negative);
  g_test_add_func ("/landscapes/wired-units-show-their-energy-unless-asked", test_wires);
  return g_test_run ();
}
