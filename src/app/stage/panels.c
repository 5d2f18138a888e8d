#include "app/stage/panels.h"

#include "app/stage/compare-view.h"
#include "app/stage/panel-card.h"
#include "app/stage/trace-view.h"
#include "app/widgets/widgets.h"

#include <math.h>

#define GAP 8
#define MIN_WIDTH 640
#define MIN_HEIGHT 380

/* Shares of the stage. */
#define PLOTS_WIDTH 0.285
#define PLOT_HEIGHT 0.58
#define WORDS_HEIGHT 0.30
#define TRACE_HEIGHT 0.40
#define COMPARE_HEIGHT 0.34
#define CURVES_WIDTH 0.32
#define PSEUDOCODE_WIDTH 0.41

#define ZOOM_STEP 1.5
#define PAN_STEP 80

struct _Panels
{
  GtkWidget parent_instance;

  Stage *stage;
  GtkWidget *cards[N_PANELS];
  GtkWidget *trace, *compare;
};

G_DEFINE_FINAL_TYPE (Panels, panels, GTK_TYPE_WIDGET)

static void
place (GtkWidget *child, int x, int y, int width, int height)
{
  int min_width, min_height;

  if (!gtk_widget_should_layout (child))
    return;
  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &min_width, NULL, NULL, NULL);
  width = MAX (width, min_width);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, width, &min_height, NULL, NULL, NULL);
  gtk_widget_size_allocate (child, &(GtkAllocation){ x, y, width, MAX (height, min_height) }, -1);
}

/* The panels are built again when their size changes, so this needs no signal. */
static void
scale_text (Panels *self, int width)
{
  GtkWidget *window = GTK_WIDGET (stage_get_window (self->stage));

  stage_get_view (self->stage)->text_scale = view_text_scale (width + 2 * GAP, gtk_widget_get_allocated_height (window),
                                                              gtk_widget_has_css_class (window, "presenting"));
}

static void
place_with_words (Panels *self, int width, int height)
{
  int right = lround (width * PLOTS_WIDTH), left = width - right - GAP;
  int plot = lround (height * PLOT_HEIGHT);
  int lower = lround (height * WORDS_HEIGHT), upper = height - lower - GAP;
  int code = lround (left * PSEUDOCODE_WIDTH);

  place (self->cards[PANEL_NETWORK], 0, 0, left, upper);
  place (self->cards[PANEL_PLOT], left + GAP, 0, right, plot);
  place (self->cards[PANEL_ERROR], left + GAP, plot + GAP, right, height - plot - GAP);
  place (self->cards[PANEL_PSEUDOCODE], 0, upper + GAP, code, lower);
  place (self->cards[PANEL_FORMULA], code + GAP, upper + GAP, left - code - GAP, lower);
}

/* The table has the whole width. A comparison is about the error curves, so they stay above it. */
static void
place_with_table (Panels *self, GtkWidget *table, int width, int height)
{
  gboolean compares = table == self->compare;
  int lower = lround (height * (compares ? COMPARE_HEIGHT : TRACE_HEIGHT)), upper = height - lower - GAP;
  int plot = lround (width * PLOTS_WIDTH), curves = compares ? lround (width * CURVES_WIDTH) + GAP : 0;
  int network = width - plot - curves - GAP;

  place (self->cards[PANEL_NETWORK], 0, 0, network, upper);
  place (self->cards[PANEL_PLOT], network + GAP, 0, plot, upper);
  place (self->cards[PANEL_ERROR], width - curves + GAP, 0, curves - GAP, upper);
  place (table, 0, upper + GAP, width, lower);
}

static GtkWidget *
open_table (Panels *self)
{
  if (gtk_widget_get_visible (self->trace))
    return self->trace;
  return gtk_widget_get_visible (self->compare) ? self->compare : NULL;
}

static void
panels_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  Panels *self = CHALKNET_PANELS (widget);

  scale_text (self, width);
  if (open_table (self) != NULL)
    place_with_table (self, open_table (self), width, height);
  else
    place_with_words (self, width, height);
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

  gboolean has_table = open_table (self) != NULL;
  gtk_widget_set_visible (self->cards[PANEL_PSEUDOCODE], !has_table);
  gtk_widget_set_visible (self->cards[PANEL_FORMULA], !has_table);
  gtk_widget_set_visible (self->cards[PANEL_ERROR], !gtk_widget_get_visible (self->trace));
}

static void
add_table (Panels *self, GtkWidget *table, const char *action_name)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (action_name, table, "visible");

  g_action_map_add_action (stage_get_actions (self->stage), G_ACTION (action));
  follow (table, "notify::visible", table_toggled, self);
}

static SceneView *
network_view (Panels *self)
{
  return panel_card_get_scene_view (CHALKNET_PANEL_CARD (self->cards[PANEL_NETWORK]));
}

static void
select_next (Panels *self, GVariant *steps, gboolean neurons_only)
{
  const Scene *scene = scene_view_get_scene (network_view (self));
  View *view = stage_get_view (self->stage);
  Hit hit = { HIT_NOTHING };

  if (scene != NULL)
    hit = scene_next_selection (scene, view->selection, g_variant_get_int32 (steps), neurons_only);
  if (hit.kind != HIT_SELECTION)
    return;
  view->selection = hit.selection;
  stage_view_changed (self->stage);
  /* A screen reader speaks of what has the focus. */
  if (!widget_is_in_form (gtk_window_get_focus (stage_get_window (self->stage))))
    gtk_widget_grab_focus (GTK_WIDGET (network_view (self)));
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
