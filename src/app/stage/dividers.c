#include "app/stage/dividers.h"

#include "app/run/preferences.h"
#include "app/widgets/widgets.h"

#define KEY_SHARE 0.03
#define SHOW_PREFIX "show-"

typedef struct
{
  GtkWidget *panels;
  Stage *stage;
  const Arrangement *arrangement;
  Divider dragged; /* or N_DIVIDERS */
} Dividers;

static const char *const divider_names[N_DIVIDERS] = {
  [DIVIDER_PLOTS] = "plots",
  [DIVIDER_BOTH_PLOTS] = "both-plots",
  [DIVIDER_CURVE_BESIDE] = "curve-beside",
  [DIVIDER_FORMULA] = "formula",
  [DIVIDER_WORDS] = "words",
  [DIVIDER_STRIP] = "strip",
  [DIVIDER_LARGE_FORMULA] = "large-formula",
  [DIVIDER_TABLE] = "table",
  [DIVIDER_CURVE_BELOW] = "curve-below",
};

static void
remember (const View *view)
{
  g_auto (GVariantBuilder) shares = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{sd}"));
  g_auto (GVariantBuilder) hidden = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);

  for (Divider divider = 0; divider < N_DIVIDERS; divider++)
    if (view->shares[divider] > 0)
      g_variant_builder_add (&shares, "{sd}", divider_names[divider], view->shares[divider]);
  for (Panel panel = 0; panel < N_PANELS; panel++)
    if (view->hidden_panels & 1U << panel)
      g_variant_builder_add (&hidden, "s", panel_name (panel));
  g_settings_set (preferences_get (), "layout", "(a{sd}as)", &shares, &hidden);
}

/* The last panel cannot be hidden. */
static void
recall (Stage *stage)
{
  g_autoptr (GVariant) shares = NULL;
  g_auto (GStrv) hidden = NULL;
  View *view = stage_get_view (stage);

  g_settings_get (preferences_get (), "layout", "(@a{sd}^as)", &shares, &hidden);
  for (Divider divider = 0; divider < N_DIVIDERS; divider++)
    if (!g_variant_lookup (shares, divider_names[divider], "d", &view->shares[divider]))
      view->shares[divider] = 0;
  view->hidden_panels = 0;
  for (Panel panel = 0; panel < N_PANELS; panel++)
    {
      g_autofree char *name = g_strconcat (SHOW_PREFIX, panel_name (panel), NULL);
      gboolean is_shown = !g_strv_contains ((const char *const *) hidden, panel_name (panel));

      view->hidden_panels |= is_shown ? 0 : 1U << panel;
      g_object_set (g_action_map_lookup_action (stage_get_actions (stage), name), "state",
                    g_variant_new_boolean (is_shown), "enabled", !is_shown || g_strv_length (hidden) < N_PANELS - 1,
                    NULL);
    }
  stage_view_changed (stage);
}

static void
show_panel (GSimpleAction *action, GVariant *is_shown, gpointer data)
{
  View *view = stage_get_view (((Dividers *) data)->stage);
  Panel panel = panel_from_name (g_action_get_name (G_ACTION (action)) + strlen (SHOW_PREFIX));

  view->hidden_panels &= ~(1U << panel);
  view->hidden_panels |= g_variant_get_boolean (is_shown) ? 0 : 1U << panel;
  if (view->large == panel && !g_variant_get_boolean (is_shown))
    view->large = NO_PANEL;
  remember (view);
}

static void
reset (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Dividers *self = data;

  stage_get_view (self->stage)->large = NO_PANEL;
  g_settings_reset (preferences_get (), "layout");
  recall (self->stage);
}

/* Of the dividers that run one way, the keys move the first that borders the panel with the focus, or else the first.
 */
static Divider
divider_for_keys (const Dividers *self, gboolean is_upright)
{
  GtkWidget *focus = gtk_widget_get_focus_child (self->panels);
  Panel panel = panel_from_name (focus != NULL ? gtk_widget_get_name (focus) : NULL);
  Divider found = N_DIVIDERS;

  for (Divider divider = 0; divider < N_DIVIDERS; divider++)
    {
      const Seam *seam = &self->arrangement->seams[divider];

      if (seam->gap.width > 0 && seam->is_upright == is_upright
          && (found == N_DIVIDERS
              || (panel != NO_PANEL && box_contains (seam->whole, self->arrangement->panels[panel]))))
        found = divider;
    }
  return found;
}

static void
move_divider (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Dividers *self = data;
  View *view = stage_get_view (self->stage);
  int right, down;

  g_variant_get (parameter, "(ii)", &right, &down);

  Divider divider = divider_for_keys (self, right != 0);
  if (divider == N_DIVIDERS)
    return;
  view->shares[divider] =
      CLAMP (self->arrangement->seams[divider].share - KEY_SHARE * (right ?: down), MIN_SHARE, MAX_SHARE);
  remember (view);
}

static Divider
divider_at (const Dividers *self, double x, double y)
{
  Divider divider = 0;

  while (divider < N_DIVIDERS
         && !(self->arrangement->seams[divider].gap.width > 0
              && box_has_point (self->arrangement->seams[divider].gap, (Point){ x, y })))
    divider++;
  return divider;
}

static void
moved (GtkEventControllerMotion *motion, double x, double y, Dividers *self)
{
  Divider divider = self->dragged < N_DIVIDERS ? self->dragged : divider_at (self, x, y);

  gtk_widget_set_cursor_from_name (self->panels, divider == N_DIVIDERS                          ? NULL
                                                 : self->arrangement->seams[divider].is_upright ? "col-resize"
                                                                                                : "row-resize");
}

static void
pressed (GtkGestureDrag *gesture, double x, double y, Dividers *self)
{
  self->dragged = divider_at (self, x, y);
}

static void
dragged (GtkGestureDrag *gesture, double dx, double dy, Dividers *self)
{
  Point place;

  if (self->dragged == N_DIVIDERS || self->arrangement->seams[self->dragged].gap.width == 0
      || !gtk_gesture_get_point (GTK_GESTURE (gesture), NULL, &place.x, &place.y))
    return;
  stage_get_view (self->stage)->shares[self->dragged] = seam_share_at (&self->arrangement->seams[self->dragged], place);
  gtk_widget_queue_allocate (self->panels);
}

static void
released (GtkGestureDrag *gesture, double dx, double dy, Dividers *self)
{
  if (self->dragged < N_DIVIDERS)
    remember (stage_get_view (self->stage));
  self->dragged = N_DIVIDERS;
}

void
dividers_attach (GtkWidget *panels, Stage *stage, const Arrangement *arrangement)
{
  static const GActionEntry entries[] = { { "move-divider", move_divider, "(ii)" }, { "reset-layout", reset } };
  Dividers *self = g_new (Dividers, 1);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  *self = (Dividers){ panels, stage, arrangement, N_DIVIDERS };
  g_object_set_data_full (G_OBJECT (panels), "dividers", self, g_free);
  g_action_map_add_action_entries (stage_get_actions (stage), entries, G_N_ELEMENTS (entries), self);
  for (Panel panel = 0; panel < N_PANELS; panel++)
    {
      g_autofree char *name = g_strconcat (SHOW_PREFIX, panel_name (panel), NULL);

      g_action_map_add_action_entries (stage_get_actions (stage),
                                       &(GActionEntry){ name, NULL, NULL, "true", show_panel }, 1, self);
    }

  g_signal_connect (drag, "drag-begin", G_CALLBACK (pressed), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (dragged), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (released), self);
  gtk_widget_add_controller (panels, GTK_EVENT_CONTROLLER (drag));
  g_signal_connect (motion, "motion", G_CALLBACK (moved), self);
  gtk_widget_add_controller (panels, motion);
  follow (preferences_get (), "changed::layout", recall, stage);
  recall (stage);
}
