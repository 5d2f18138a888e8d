#include "window-keys.h"

typedef enum
{
  ANYWHERE,
  UNLESS_TYPING,
  UNLESS_IN_FORM, /* in side panels and tables these keys belong to the control that has the focus */
} Reach;

typedef struct
{
  const char *trigger;
  const char *action;
  Reach reach;
} Key;

static const Key keys[] = {
  { "space", "play", UNLESS_IN_FORM },
  { "Right", "step", UNLESS_IN_FORM },
  { "Left", "step-back", UNLESS_IN_FORM },
  { "Page_Down", "step", ANYWHERE },
  { "Page_Up", "step-back", ANYWHERE },
  { "Home", "rewind", UNLESS_IN_FORM },
  { "End", "finish", UNLESS_IN_FORM },
  { "<Shift>Right", "seek-mark(1)", UNLESS_IN_FORM },
  { "<Shift>Left", "seek-mark(-1)", UNLESS_IN_FORM },
  /* A Czech keyboard has these letters where others have digits. */
  { "1|KP_1", "grain::phase", UNLESS_TYPING },
  { "2|KP_2|ecaron", "grain::sample", UNLESS_TYPING },
  { "3|KP_3|scaron", "grain::epoch", UNLESS_TYPING },
  { "Down", "select-neuron(1)", UNLESS_IN_FORM },
  { "Up", "select-neuron(-1)", UNLESS_IN_FORM },
  { "<Shift>Down", "select-edge(1)", UNLESS_IN_FORM },
  { "<Shift>Up", "select-edge(-1)", UNLESS_IN_FORM },
  { "<Control>plus|<Control>equal|<Control>KP_Add", "zoom(1)", ANYWHERE },
  { "<Control>minus|<Control>KP_Subtract", "zoom(-1)", ANYWHERE },
  { "<Control>0|<Control>KP_0", "zoom(0)", ANYWHERE },
  { "<Control>Left", "pan((-1,0))", UNLESS_IN_FORM },
  { "<Control>Right", "pan((1,0))", UNLESS_IN_FORM },
  { "<Control>Up", "pan((0,-1))", UNLESS_IN_FORM },
  { "<Control>Down", "pan((0,1))", UNLESS_IN_FORM },
  { "<Control>z", "undo", UNLESS_TYPING },
  { "<Control><Shift>z|<Control>y", "redo", UNLESS_TYPING },
  { "a", "ask-the-class", UNLESS_TYPING },
  { "m", "until-mistake", UNLESS_TYPING },
  { "p", "pin", UNLESS_TYPING },
  { "t", "trace", UNLESS_TYPING },
  { "c", "compare", UNLESS_TYPING },
  { "w", "what-if", UNLESS_TYPING },
  { "i", "try", UNLESS_TYPING },
  { "Escape", "escape", ANYWHERE },
  { "F5|<Shift>F5|F11", "present", ANYWHERE },
  { "F9", "setup", ANYWHERE },
  { "<Control>o", "open-dialog", ANYWHERE },
  { "<Control>s", "save-dialog", ANYWHERE },
  { "<Control>e", "export-model-dialog", ANYWHERE },
  { "<Control>p", "export-picture::all", ANYWHERE },
  { "<Control>question|F1", "shortcuts", ANYWHERE },
  { "<Control>q|<Control>w", "close", ANYWHERE },
};

static gboolean
reaches (const Key *key, GtkWidget *focus)
{
  if (focus == NULL)
    return TRUE;
  if (gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL)
    return FALSE;
  if (key->reach != ANYWHERE && GTK_IS_EDITABLE (focus))
    return FALSE;
  for (; key->reach == UNLESS_IN_FORM && focus != NULL; focus = gtk_widget_get_parent (focus))
    if (gtk_widget_has_css_class (focus, "form"))
      return FALSE;
  return TRUE;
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
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i].trigger),
                          gtk_callback_action_new (key_pressed, (gpointer) &keys[i], NULL)));
  gtk_widget_add_controller (GTK_WIDGET (window), controller);
}
