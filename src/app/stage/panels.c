#include "app/stage/panels.h"

#include "app/run/prompts.h"
#include "app/stage/compare-view.h"
#include "app/stage/dividers.h"
#include "app/stage/grasp.h"
#include "app/stage/panel-card.h"
#include "app/stage/trace-view.h"
#include "app/widgets/widgets.h"

#include <math.h>

#define GAP 8
#define MIN_WIDTH 640
#define MIN_HEIGHT 380

#define ZOOM_STEP 1.5
#define PAN_STEP 80

struct _Panels
{
  GtkWidget parent_instance;

  Stage *stage;
  GtkWidget *cards[N_PANELS];
  GtkWidget *trace, *compare;
  Arrangement arrangement;
};

G_DEFINE_FINAL_TYPE (Panels, panels, GTK_TYPE_WIDGET)

static void
place (GtkWidget *child, Box box)
{
  int width = (int) box.width, height = (int) box.height, min_width, min_height;

  if (!gtk_widget_should_layout (child))
    return;
  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &min_width, NULL, NULL, NULL);
  width = MAX (width, min_width);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, width, &min_height, NULL, NULL, NULL);
  gtk_widget_size_allocate (child, &(GtkAllocation){ (int) box.x, (int) box.y, width, MAX (height, min_height) }, -1);
}

/* The panels are built again when their size changes, so this needs no signal. */
static void
scale_text (Panels *self, int width)
{
  GtkWidget *window = GTK_WIDGET (stage_get_window (self->stage));

  stage_get_view (self->stage)->text_scale = view_text_scale (width + 2 * GAP, gtk_widget_get_allocated_height (window),
                                                              gtk_widget_has_css_class (window, "presenting"));
}

static Arrangement
arrange (Panels *self, int width, int height)
{
  OpenTable table = gtk_widget_get_visible (self->trace)     ? OPEN_TABLE_TRACE
                    : gtk_widget_get_visible (self->compare) ? OPEN_TABLE_COMPARE
                                                             : OPEN_TABLE_NONE;

  return arrange_panels (stage_get_view (self->stage), table, (Box){ 0, 0, width, height }, GAP);
}

static void
panels_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  Panels *self = CHALKNET_PANELS (widget);

  scale_text (self, width);
  self->arrangement = arrange (self, width, height);
  for (Panel panel = 0; panel < N_PANELS; panel++)
    place (self->cards[panel], self->arrangement.panels[panel]);
  place (self->trace, self->arrangement.table);
  place (self->compare, self->arrangement.table);
}

/* Which panels show does not depend on the size. */
static void
rearrange (Panels *self)
{
  Arrangement arrangement = arrange (self, MIN_WIDTH, MIN_HEIGHT);

  for (Panel panel = 0; panel < N_PANELS; panel++)
    gtk_widget_set_visible (self->cards[panel], arrangement.panels[panel].width > 0);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
panels_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? MIN_WIDTH : MIN_HEIGHT;
}

static void
table_toggled (Panels *self, GParamSpec *spec, GtkWidget *table)
{
  if (gtk_widget_get_visible (table))
    gtk_widget_set_visible (table == self->trace ? self->compare : self->trace, FALSE);
  rearrange (self);
}

static void
add_table (Panels *self, GtkWidget *table, const char *action_name)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (action_name, table, "visible");

  g_action_map_add_action (stage_get_actions (self->stage), G_ACTION (action));
  follow (table, "notify::visible", table_toggled, self);
}

static SceneView *
view_of (Panels *self, Panel panel)
{
  return panel_card_get_scene_view (CHALKNET_PANEL_CARD (self->cards[panel]));
}

/* The keys choose neurons even while their panel is out of sight, as other panels follow the choice. */
static Scene *
network_scene (Panels *self)
{
  const Snapshot *shown = run_get_shown (stage_get_run (self->stage));

  if (gtk_widget_get_visible (self->cards[PANEL_NETWORK]) || shown == NULL)
    return shared_ref ((Scene *) scene_view_get_scene (view_of (self, PANEL_NETWORK)));
  return scene_build (PANEL_NETWORK, shown, stage_get_view (self->stage), gtk_widget_get_width (GTK_WIDGET (self)),
                      gtk_widget_get_height (GTK_WIDGET (self)), NULL);
}

static void
select_next (Panels *self, GVariant *steps, gboolean neurons_only)
{
  g_autoptr (Scene) scene = network_scene (self);
  View *view = stage_get_view (self->stage);
  Hit hit = { HIT_NOTHING };

  if (scene != NULL)
    hit = scene_next_selection (scene, view->selection, g_variant_get_int32 (steps), neurons_only);
  if (hit.kind != HIT_SELECTION)
    return;
  view->selection = hit.selection;
  stage_view_changed (self->stage);
  /* A screen reader speaks of what has the focus. */
  if (!widget_is_in_form (gtk_window_get_focus (stage_get_window (self->stage)))
      && gtk_widget_get_visible (self->cards[PANEL_NETWORK]))
    gtk_widget_grab_focus (GTK_WIDGET (view_of (self, PANEL_NETWORK)));
}

static void
select_neuron (GSimpleAction *action, GVariant *steps, gpointer self)
{
  select_next (self, steps, TRUE);
}

static void
select_edge (GSimpleAction *action, GVariant *steps, gpointer self)
{
  select_next (self, steps, FALSE);
}

/* Through the panels in turn, and then back to all of them. */
static void
next_large (GSimpleAction *action, GVariant *steps, gpointer data)
{
  Panels *self = data;
  View *view = stage_get_view (self->stage);

  view->large = (view->large + (g_variant_get_int32 (steps) < 0 ? N_PANELS : 1)) % (N_PANELS + 1);
  stage_view_changed (self->stage);
}

/* Through the handles of all panels on screen, going round. */
static void
next_handle (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Panels *self = data;
  int steps = g_variant_get_int32 (parameter) < 0 ? -1 : 1, first = steps > 0 ? 0 : N_PANELS - 1;

  for (int panel = 0; panel < N_PANELS; panel++)
    if (grasp_is_holding (grasp_of (view_of (self, panel))))
      first = panel;
  for (int i = 0; i <= N_PANELS; i++)
    {
      Panel panel = (first + N_PANELS + i * steps) % N_PANELS;

      if (gtk_widget_get_visible (self->cards[panel]) && grasp_next (grasp_of (view_of (self, panel)), steps))
        return;
    }
  prompt_tell (stage_get_run (self->stage), "%s", _ ("These panels have no line or slider to move."));
}

/* The parameter counts steps in or out; 0 fits the network. */
static void
zoom (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Panels *self = data;
  View *view = stage_get_view (self->stage);
  GtkWidget *network = self->cards[PANEL_NETWORK];
  double width = gtk_widget_get_width (network), height = gtk_widget_get_height (network);
  int steps = g_variant_get_int32 (parameter);

  view_zoom_at (view, steps != 0 ? pow (ZOOM_STEP, steps) : 1 / MAX_ZOOM, width / 2, height / 2, width, height);
  stage_view_changed (self->stage);
}

static void
pan (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Panels *self = data;
  GtkWidget *network = self->cards[PANEL_NETWORK];
  int right, down;

  g_variant_get (parameter, "(ii)", &right, &down);
  view_pan_by (stage_get_view (self->stage), -1.0 * right * PAN_STEP, -1.0 * down * PAN_STEP,
               gtk_widget_get_width (network), gtk_widget_get_height (network));
  stage_view_changed (self->stage);
}

GtkWidget *
panels_new (Stage *stage)
{
  static const GActionEntry actions[] = {
    { "select-neuron", select_neuron, "i" },
    { "select-edge", select_edge, "i" },
    { "next-large", next_large, "i" },
    { "next-handle", next_handle, "i" },
    { "zoom", zoom, "i" },
    { "pan", pan, "(ii)" },
  };
  Panels *self = g_object_new (CHALKNET_TYPE_PANELS, NULL);

  self->stage = stage;
  g_action_map_add_action_entries (stage_get_actions (stage), actions, G_N_ELEMENTS (actions), self);
  for (Panel panel = 0; panel < N_PANELS; panel++)
    panel_card_bind (CHALKNET_PANEL_CARD (self->cards[panel]), stage, panel);
  trace_view_bind (CHALKNET_TRACE_VIEW (self->trace), stage);
  compare_view_bind (CHALKNET_COMPARE_VIEW (self->compare), stage);
  add_table (self, self->trace, "trace");
  add_table (self, self->compare, "compare");
  follow (stage, "view-changed", rearrange, self);
  dividers_attach (GTK_WIDGET (self), stage, &self->arrangement);
  return GTK_WIDGET (self);
}

static void
panels_dispose (GObject *object)
{
  widget_remove_children (GTK_WIDGET (object));
  G_OBJECT_CLASS (panels_parent_class)->dispose (object);
}

static void
panels_class_init (PanelsClass *class)
{
  G_OBJECT_CLASS (class)->dispose = panels_dispose;
  GTK_WIDGET_CLASS (class)->size_allocate = panels_size_allocate;
  GTK_WIDGET_CLASS (class)->measure = panels_measure;
}

static GtkWidget *
add_child (Panels *self, GType type)
{
  GtkWidget *child = g_object_new (type, NULL);

  gtk_widget_set_parent (child, GTK_WIDGET (self));
  return child;
}

static void
panels_init (Panels *self)
{
  for (Panel panel = 0; panel < N_PANELS; panel++)
    self->cards[panel] = add_child (self, CHALKNET_TYPE_PANEL_CARD);
  self->trace = add_child (self, CHALKNET_TYPE_TRACE_VIEW);
  self->compare = add_child (self, CHALKNET_TYPE_COMPARE_VIEW);
}
