#include "app/stage/panel-menu.h"

#include "app/widgets/widgets.h"
#include "render/panels/painter.h"
#include "render/panels/picture.h"

#define MAX_MENU_ITEMS 200

const char *
panel_label (Panel panel)
{
  static const char *const labels[] = {
    [PANEL_NETWORK] = N_ ("Network"),      [PANEL_PLOT] = N_ ("Plot"),       [PANEL_ERROR] = N_ ("Error plot"),
    [PANEL_PSEUDOCODE] = N_ ("Algorithm"), [PANEL_FORMULA] = N_ ("Formula"), [PANEL_SLIDE] = N_ ("All panels"),
  };

  return _ (labels[panel]);
}

static GMenu *
append_section (GMenu *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();

  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  return section;
}

static void
append_axis (GMenu *menu, const char *label, const char *action, const Pipeline *pipeline)
{
  g_autoptr (GMenu) columns = g_menu_new ();

  menu_append_plain (columns, _ ("Automatic"), action, g_variant_new_int32 (-1));
  for (size_t i = 0; i < MIN (pipeline->n_columns, MAX_MENU_ITEMS); i++)
    if (pipeline->columns[i].categories == NULL)
      menu_append_plain (columns, pipeline->columns[i].name, action, g_variant_new_int32 (i));
  g_menu_append_submenu (menu, label, G_MENU_MODEL (columns));
}

static void
append_plots (GMenu *menu, Panel panel, const Snapshot *snapshot, const View *view)
{
  const char *action = panel == PANEL_PLOT ? "stage.plot" : "stage.error-plot";
  const Pipeline *pipeline = snapshot->setup->dataset->pipeline;
  const Plot *shown = plot_shown (panel, snapshot, view);
  g_autoptr (GPtrArray) plots = plots_list (panel, snapshot, view);
  GMenu *choices = append_section (menu), *options = append_section (menu);

  menu_append_plain (choices, _ ("Automatic"), action, g_variant_new_string (""));
  for (guint i = 0; i < plots->len; i++)
    {
      const Plot *plot = g_ptr_array_index (plots, i);

      menu_append_plain (choices, _ (plot->label), action, g_variant_new_string (plot->name));
    }
  if (shown != NULL && shown->uses_log)
    g_menu_append (options, _ ("Logarithmic Axis"), "stage.log-error");
  if (shown != NULL && shown->uses_pair && pipeline->n_columns > 2)
    {
      append_axis (options, _ ("Horizontal Axis"), "stage.x-axis", pipeline);
      append_axis (options, _ ("Vertical Axis"), "stage.y-axis", pipeline);
    }
}

static void
append_layout (GMenu *menu, Panel panel, const View *view)
{
  g_autoptr (GMenu) panels = g_menu_new ();
  GMenu *shown = append_section (panels);

  if (view->large == panel)
    menu_append_plain (menu, _ ("Back to All Panels"), "stage.large", g_variant_new_string (""));
  else
    menu_append_plain (menu, _ ("Make Large"), "stage.large", g_variant_new_string (panel_name (panel)));
  for (Panel other = 0; other < N_PANELS; other++)
    {
      g_autofree char *action = g_strconcat ("stage.show-", panel_name (other), NULL);

      g_menu_append (shown, panel_label (other), action);
    }
  g_menu_append (append_section (panels), _ ("Reset Layout"), "stage.reset-layout");
  g_menu_append_submenu (menu, _ ("Panels"), G_MENU_MODEL (panels));
}

GMenuModel *
panel_menu_new (Stage *stage, Panel panel)
{
  GMenu *menu = g_menu_new ();
  const Snapshot *snapshot = run_get_shown (stage_get_run (stage));
  const NetworkPainter *painter = snapshot != NULL ? painter_for (snapshot) : NULL;

  append_layout (append_section (menu), panel, stage_get_view (stage));
  if (snapshot != NULL && (panel == PANEL_PLOT || panel == PANEL_ERROR))
    append_plots (menu, panel, snapshot, stage_get_view (stage));
  if (panel == PANEL_NETWORK)
    g_menu_append_section (menu, NULL, G_MENU_MODEL (application_menu ("zoom")));
  if (panel == PANEL_NETWORK && painter != NULL && painter->has_ghosts)
    g_menu_append (append_section (menu), _ ("Show Dead Neurons"), "stage.ghosts");
  menu_append_plain (append_section (menu), _ ("Save as Picture…"), "stage.export-picture",
                     g_variant_new_string (panel_name (panel)));
  return G_MENU_MODEL (menu);
}

GMenuModel *
output_menu_new (const Pipeline *pipeline)
{
  GMenu *menu = g_menu_new ();

  for (size_t i = 0; i < MIN (pipeline_n_outputs (pipeline), MAX_MENU_ITEMS); i++)
    menu_append_plain (menu, pipeline_output_name (pipeline, i), "stage.output", g_variant_new_int32 (i));
  return G_MENU_MODEL (menu);
}
