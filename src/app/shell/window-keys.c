#include "app/shell/window-keys.h"

#include "app/widgets/widgets.h"

#include <glib/gi18n.h>

typedef enum
{
  ANYWHERE,
  UNLESS_TYPING,
  UNLESS_IN_FORM, /* in side panels and tables these keys belong to the control that has the focus */
} Reach;

typedef struct
{
  const char *label;   /* NULL to share the line of the key before. Without an action it is a heading */
  const char *trigger; /* the first of several is the one that is listed */
  const char *action;
  Reach reach;
} Key;

static const Key keys[] = {
  /* Translators: heads the keys that move through a run. */
  { N_ ("Moving") },
  { N_ ("Play or pause"), "space", "play", UNLESS_IN_FORM },
  { N_ ("Next step"), "Right", "step", UNLESS_IN_FORM },
  { N_ ("Step back"), "Left", "step-back", UNLESS_IN_FORM },
  { N_ ("Clicker: back or on"), "Page_Up", "click(-1)" },
  { NULL, "Page_Down", "click(1)" },
  { N_ ("Rewind"), "Home", "rewind", UNLESS_IN_FORM },
  { N_ ("Train to the end"), "End", "finish", UNLESS_IN_FORM },
  /* A Czech keyboard has +, ě and š where others have digits. */
  { N_ ("The size of a step"), "1|KP_1|plus", "grain::phase", UNLESS_TYPING },
  { NULL, "2|KP_2|ecaron", "grain::sample", UNLESS_TYPING },
  { NULL, "3|KP_3|scaron", "grain::epoch", UNLESS_TYPING },
  { NULL, "4|KP_4|ccaron", "grain::neuron", UNLESS_TYPING },
  { N_ ("Previous or next mark"), "<Shift>Left", "seek-mark(-1)", UNLESS_IN_FORM },
  { NULL, "<Shift>Right", "seek-mark(1)", UNLESS_IN_FORM },
  { N_ ("Run until the next mistake"), "m", "until-mistake", UNLESS_TYPING },

  { N_ ("Network") },
  { N_ ("Choose a neuron"), "Up", "select-neuron(-1)", UNLESS_IN_FORM },
  { NULL, "Down", "select-neuron(1)", UNLESS_IN_FORM },
  { N_ ("Choose an edge"), "<Shift>Up", "select-edge(-1)", UNLESS_IN_FORM },
  { NULL, "<Shift>Down", "select-edge(1)", UNLESS_IN_FORM },
  { N_ ("Zoom in"), "<Control>plus|<Control>equal|<Control>KP_Add", "zoom(1)" },
  { N_ ("Zoom out"), "<Control>minus|<Control>KP_Subtract", "zoom(-1)" },
  { N_ ("Fit the network"), "<Control>0|<Control>KP_0", "zoom(0)" },
  { N_ ("Pan sideways"), "<Control>Left", "pan((-1,0))", UNLESS_IN_FORM },
  { NULL, "<Control>Right", "pan((1,0))", UNLESS_IN_FORM },
  { N_ ("Pan up or down"), "<Control>Up", "pan((0,-1))", UNLESS_IN_FORM },
  { NULL, "<Control>Down", "pan((0,1))", UNLESS_IN_FORM },
  { N_ ("Grasp a line or slider, for the arrow keys"), "h", "next-handle(1)", UNLESS_TYPING },
  { NULL, "<Shift>h", "next-handle(-1)", UNLESS_TYPING },
  { N_ ("Make the next panel large"), "l", "next-large(1)", UNLESS_TYPING },
  { NULL, "<Shift>l", "next-large(-1)", UNLESS_TYPING },
  { N_ ("Deselect or leave"), "Escape", "escape" },

  { N_ ("Tools") },
  { N_ ("Present"), "F5|<Shift>F5|F11", "present" },
  { N_ ("Ask the Class"), "a", "ask-the-class", UNLESS_TYPING },
  { N_ ("Pen, and erase its ink"), "d", "pen", UNLESS_TYPING },
  { NULL, "e", "erase", UNLESS_TYPING },
  { N_ ("Spotlight"), "s", "spotlight", UNLESS_TYPING },
  /* A clicker's own button for this sends one or the other. */
  { N_ ("Blank Screen"), "b|period", "blank", UNLESS_TYPING },
  { N_ ("Set-up"), "F9", "setup" },
  { N_ ("What If"), "w", "what-if", UNLESS_TYPING },
  { N_ ("Try an Input"), "i", "try", UNLESS_TYPING },
  { N_ ("Trace Table"), "t", "trace", UNLESS_TYPING },
  { N_ ("Pin This Run"), "p", "pin", UNLESS_TYPING },
  { N_ ("Compare Runs"), "c", "compare", UNLESS_TYPING },
  { N_ ("To the side panel and back"), "F6", "switch-focus" },
  { N_ ("Move a divider sideways"), "<Control><Shift>Left", "move-divider((-1,0))", UNLESS_IN_FORM },
  { NULL, "<Control><Shift>Right", "move-divider((1,0))", UNLESS_IN_FORM },
  { N_ ("Move a divider up or down"), "<Control><Shift>Up", "move-divider((0,-1))", UNLESS_IN_FORM },
  { NULL, "<Control><Shift>Down", "move-divider((0,1))", UNLESS_IN_FORM },
  { N_ ("Turn a lesson’s page"), "<Alt>Left", "lesson-turn(-1)" },
  { NULL, "<Alt>Right", "lesson-turn(1)" },
  { N_ ("Add This Moment"), "<Control>m", "add-moment" },

  { N_ ("General") },
  { N_ ("Open"), "<Control>o", "open-dialog" },
  { N_ ("Paste Cells"), "<Control>v", "paste-data", UNLESS_TYPING },
  { N_ ("Columns and Roles"), "<Control>i", "review-data" },
  { N_ ("Draw Points"), "<Control>d", "edit-data::points" },
  { N_ ("Save the demonstration or lecture"), "<Control>s", "save-dialog" },
  { N_ ("Export Model"), "<Control>e", "export-model-dialog" },
  { N_ ("Save as Picture"), "<Control>p", "export-picture::all" },
  { N_ ("Undo"), "<Control>z", "undo", UNLESS_TYPING },
  { N_ ("Redo"), "<Control><Shift>z|<Control>y", "redo", UNLESS_TYPING },
  { N_ ("Keyboard Shortcuts"), "F1|<Control>question", "shortcuts" },
  { N_ ("Quit"), "<Control>q|<Control>w", "close" },
};

static gboolean
reaches (const Key *key, GtkWidget *focus)
{
  if (focus == NULL)
    return TRUE;
  if (gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL)
    return FALSE;
  if (key->reach != ANYWHERE && (GTK_IS_EDITABLE (focus) || GTK_IS_TEXT_VIEW (focus)))
    return FALSE;
  return key->reach != UNLESS_IN_FORM || !widget_is_in_form (focus);
}

static gboolean
key_pressed (GtkWidget *window, GVariant *arguments, gpointer data)
{
  const Key *key = data;
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  if (!reaches (key, gtk_window_get_focus (GTK_WINDOW (window))))
    return FALSE;
  g_action_parse_detailed_name (key->action, &name, &target, NULL);

  /* A part of the window may have its own meaning for a key, as the lecture's strip has for Undo. */
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window)) ?: window;
  g_autofree char *own = g_strconcat ("own.", name, NULL);
  if (!gtk_widget_activate_action_variant (focus, own, target))
    g_action_group_activate_action (G_ACTION_GROUP (window), name, target);
  return TRUE;
}

void
window_keys_install (GtkWindow *window)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  /* They come before the focused button, so that a clicker works whatever was clicked last. */
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  for (size_t i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i].action != NULL)
      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (controller),
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i].trigger),
                            gtk_callback_action_new (key_pressed, (gpointer) &keys[i], NULL)));
  gtk_widget_add_controller (GTK_WIDGET (window), controller);
}

static GtkWidget *
make_key_cap (const Key *key)
{
  g_autofree char *first = g_strndup (key->trigger, strcspn (key->trigger, "|"));
  GdkModifierType modifiers;
  guint symbol;

  gtk_accelerator_parse (first, &symbol, &modifiers);

  g_autofree char *name = gtk_accelerator_get_label (symbol, modifiers);
  return g_object_new (GTK_TYPE_LABEL, "label", name, "valign", GTK_ALIGN_CENTER, "css-classes",
                       (const char *[]){ "key-cap", NULL }, NULL);
}

GtkWindow *
window_keys_new_list (void)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (UI_RESOURCE ("shortcuts.ui"));
  GtkGrid *groups = GTK_GRID (gtk_builder_get_object (builder, "groups"));
  GtkWidget *group = NULL, *caps = NULL;
  int n_groups = 0;

  for (const Key *key = keys; key < keys + G_N_ELEMENTS (keys); key++)
    if (key->action == NULL)
      {
        group = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
        gtk_box_append (GTK_BOX (group), heading_new (_ (key->label)));
        gtk_grid_attach (groups, group, n_groups % 2, n_groups / 2, 1, 1);
        n_groups++;
      }
    else
      {
        if (key->label != NULL)
          caps = form_append (GTK_BOX (group), _ (key->label), gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
        gtk_box_append (GTK_BOX (caps), make_key_cap (key));
      }
  return GTK_WINDOW (gtk_builder_get_object (builder, "shortcuts"));
}
