/* Feeds the demonstration reader. What it accepts must be drawn, stepped both ways and saved again. */
#include "experiment/demonstration.h"
#include "experiment/pinned-run.h"
#include "model/json.h"
#include "render/scene/scene.h"
#include "target.h"

#define REBUILD_MICROSECONDS 20000

static void
look_at (Experiment *experiment, const OnScreen *on_screen)
{
  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE | SNAPSHOT_HISTORY, NULL);
  g_autoptr (View) view = view_new ();

  view_set_focus (view, &on_screen->focus);
  for (guint i = 0; on_screen->pinned != NULL && i < on_screen->pinned->len; i++)
    view_pin (view, on_screen->pinned->pdata[i]);
  for (Panel panel = 0; panel < N_PANELS; panel++)
    {
      G_GNUC_UNUSED g_autoptr (Scene) scene = scene_build (panel, snapshot, view, 400, 300, NULL);
    }
  cJSON_Delete (demonstration_to_json (snapshot, on_screen, TRUE, NULL, NULL));
  if (snapshot->unreached != NULL)
    experiment_free (demonstration_start_from_saved (snapshot));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  g_auto (OnScreen) on_screen = { 0 };
  g_autoptr (cJSON) json = json_parse (bytes, "fuzz", &error);
  g_autoptr (Experiment) experiment =
      json != NULL ? demonstration_from_json (json, "fuzz", NULL, &on_screen, NULL, &error) : NULL;

  g_assert_true ((experiment == NULL) != (error == NULL));
  if (experiment == NULL)
    return 0;

  look_at (experiment, &on_screen);
  experiment_rebuild (experiment, REBUILD_MICROSECONDS, NULL);
  experiment_stop_rebuilding (experiment);
  experiment_step (experiment, GRAIN_PHASE, NULL);
  experiment_step_back (experiment, GRAIN_SAMPLE, NULL);
  look_at (experiment, &on_screen);
  return 0;
}
