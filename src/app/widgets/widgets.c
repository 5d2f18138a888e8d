#include "app/widgets/widgets.h"

#include "core/number-text.h"

#include <glib/gi18n.h>

#define SHOWN_DIGITS 6

void
widget_set_css_class (GtkWidget *widget, const char *name, gboolean is_set)
{
  if (is_set)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}

void
widget_set_accessible_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
widget_remove_children (GtkWidget *widget)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (widget)) != NULL;)
    gtk_widget_unparent (child);
}

gboolean
widget_is_in_form (GtkWidget *widget)
{
  while (widget != NULL && !gtk_widget_has_css_class (widget, "form"))
    widget = gtk_widget_get_parent (widget);
  return widget != NULL;
}

char *
text_abridge (const char *text, glong max_length)
{
  glong length = g_utf8_strlen (text, -1), n_last = max_length / 3;
  if (length <= max_length)
    return g_strdup (text);

  g_autofree char *first = g_utf8_substring (text, 0, max_length - n_last - 1);
  return g_strconcat (first, "…", g_utf8_offset_to_pointer (text, length - n_last), NULL);
}

void
label_show_message (GtkLabel *label, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text ?: "", "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    {
      g_autofree char *whole = *line;

      *line = text_abridge (whole, MAX_SHOWN_MESSAGE);
    }

  g_autofree char *shown = g_strjoinv ("\n", lines);
  gtk_label_set_text (label, shown);
}

GtkWidget *
wrapping_label_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0,
                       "hexpand", TRUE, "max-width-chars", 1, NULL);
}

GtkWidget *
heading_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "css-classes", (const char *[]){ "heading", NULL },
                       NULL);
}

GtkWidget *
narrow_drop_down_new (GtkStringList *labels, const char *accessible_name)
{
  GtkWidget *drop_down = gtk_drop_down_new (G_LIST_MODEL (labels), NULL);
  g_autoptr (GtkListItemFactory) whole = g_object_ref (gtk_drop_down_get_factory (GTK_DROP_DOWN (drop_down)));
  g_autoptr (GtkListItemFactory) shortened =
      gtk_builder_list_item_factory_new_from_resource (NULL, UI_RESOURCE ("short-item.ui"));

  gtk_drop_down_set_factory (GTK_DROP_DOWN (drop_down), shortened);
  gtk_drop_down_set_list_factory (GTK_DROP_DOWN (drop_down), whole);
  widget_set_accessible_name (drop_down, accessible_name);
  widget_set_accessible_name (gtk_widget_get_first_child (drop_down), accessible_name);
  return drop_down;
}

GtkWidget *
number_entry_new (const char *accessible_name)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 9, "max-width-chars", 9, "input-purpose",
                                   GTK_INPUT_PURPOSE_NUMBER, "valign", GTK_ALIGN_CENTER, NULL);

  widget_set_accessible_name (entry, accessible_name);
  return entry;
}

void
number_entry_show (GtkWidget *entry, double value)
{
  NumberText number = number_rounded (value, SHOWN_DIGITS);

  g_object_set_data_full (G_OBJECT (entry), "shown", g_strdup (number.text), g_free);
  if (number_entry_is_changed (entry))
    gtk_editable_set_text (GTK_EDITABLE (entry), number.text);
  gtk_widget_remove_css_class (entry, "error");
}

void
number_entry_follow (GtkWidget *entry, double value)
{
  if (g_strcmp0 (g_object_get_data (G_OBJECT (entry), "shown"), number_rounded (value, SHOWN_DIGITS).text) != 0)
    number_entry_show (entry, value);
}

gboolean
number_entry_is_changed (GtkWidget *entry)
{
  return g_strcmp0 (g_object_get_data (G_OBJECT (entry), "shown"), gtk_editable_get_text (GTK_EDITABLE (entry))) != 0;
}

gboolean
number_entry_read (GtkWidget *entry, double *value)
{
  gboolean is_number = number_parse_typed (gtk_editable_get_text (GTK_EDITABLE (entry)), value);

  widget_set_css_class (entry, "error", !is_number);
  gtk_accessible_update_state (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_STATE_INVALID,
                               is_number ? GTK_ACCESSIBLE_INVALID_FALSE : GTK_ACCESSIBLE_INVALID_TRUE, -1);
  return is_number;
}

static void
entry_left (GtkWidget *entry)
{
  if (gtk_widget_get_mapped (entry))
    g_signal_emit_by_name (entry, "activate");
}

void
entry_activate_on_leave (GtkWidget *entry)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  follow (focus, "leave", entry_left, entry);
  gtk_widget_add_controller (entry, focus);
}

static void
return_to_run (GtkWidget *entry)
{
  if (!gtk_widget_has_css_class (entry, "error"))
    gtk_widget_activate_action (entry, "win.switch-focus", NULL);
}

void
entry_steer_run (GtkWidget *entry)
{
  entry_activate_on_leave (entry);
  /* Only the key activates the text inside the entry. */
  follow (gtk_editable_get_delegate (GTK_EDITABLE (entry)), "activate", return_to_run, entry);
}

void
menu_append_plain (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autofree char *shown = text_abridge (label, MAX_SHOWN_NAME);
  g_autoptr (GString) text = g_string_new (shown);

  g_string_replace (text, "_", "__", 0);

  g_autoptr (GMenuItem) item = g_menu_item_new (text->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

GMenu *
application_menu (const char *id)
{
  return gtk_application_get_menu_by_id (GTK_APPLICATION (g_application_get_default ()), id);
}

void
action_set_state (GActionMap *map, const char *name, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), state);
}

gboolean
action_is_on (GActionMap *map, const char *name)
{
  g_autoptr (GVariant) state = g_action_get_state (g_action_map_lookup_action (map, name));

  return g_variant_get_boolean (state);
}

static void
name_menu_button (GtkMenuButton *button, const char *name)
{
  GtkWidget *inner = gtk_widget_get_first_child (GTK_WIDGET (button));

  /* GTK would read the name twice. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (inner), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  widget_set_accessible_name (GTK_WIDGET (button), name);
  widget_set_accessible_name (inner, name);
}

void
menu_button_set_name (GtkMenuButton *button, const char *name)
{
  /* The outer widget's tooltip would also show over its popover. */
  gtk_widget_set_tooltip_text (gtk_widget_get_first_child (GTK_WIDGET (button)), name);
  name_menu_button (button, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (button), NULL);
}

static void
name_button (GtkButton *button, const char *tip)
{
  if (tip != NULL && gtk_button_get_icon_name (button) != NULL)
    widget_set_accessible_name (GTK_WIDGET (button), tip);
  /* Libadwaita 1.2 gives a toast's button no name. */
  else if (g_strcmp0 (gtk_button_get_icon_name (button), "window-close-symbolic") == 0)
    widget_set_accessible_name (GTK_WIDGET (button), _ ("Close"));
  /* GTK would read the underscore too. */
  else if (gtk_button_get_use_underline (button) && gtk_button_get_label (button) != NULL)
    gtk_accessible_reset_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL);
}

/* GTK 4.22 labels a menu's item by a child that it hides from screen readers. */
static void
name_menu_items (GtkWidget *widget)
{
  GtkAccessibleRole role = gtk_accessible_get_accessible_role (GTK_ACCESSIBLE (widget));
  g_autofree char *text = NULL;

  if ((role == GTK_ACCESSIBLE_ROLE_MENU_ITEM || role == GTK_ACCESSIBLE_ROLE_MENU_ITEM_CHECKBOX
       || role == GTK_ACCESSIBLE_ROLE_MENU_ITEM_RADIO)
      && g_object_class_find_property (G_OBJECT_GET_CLASS (widget), "text") != NULL)
    {
      g_object_get (widget, "text", &text, NULL);
      gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
      widget_set_accessible_name (widget, text);
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child; child = gtk_widget_get_next_sibling (child))
    name_menu_items (child);
}

static void
name_menu (GtkMenuButton *button, const char *tip)
{
  if (tip != NULL)
    menu_button_set_name (button, tip);
  else if (gtk_menu_button_get_label (button) != NULL)
    name_menu_button (button, gtk_menu_button_get_label (button));
  g_signal_connect_data (gtk_widget_get_first_child (GTK_WIDGET (button)), "toggled", G_CALLBACK (name_menu_items),
                         button, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

void
widget_name_controls (GtkWidget *widget)
{
  if (GTK_IS_MENU_BUTTON (widget))
    name_menu (GTK_MENU_BUTTON (widget), gtk_widget_get_tooltip_text (widget));
  else if (GTK_IS_BUTTON (widget))
    name_button (GTK_BUTTON (widget), gtk_widget_get_tooltip_text (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child; child = gtk_widget_get_next_sibling (child))
    widget_name_controls (child);
}

static void
fill_menu (GtkMenuButton *button, gpointer id)
{
  if (gtk_menu_button_get_menu_model (button) == NULL)
    gtk_menu_button_set_menu_model (button, G_MENU_MODEL (application_menu (id)));
}

void
menu_button_fill_when_opened (GtkMenuButton *button, const char *id)
{
  gtk_menu_button_set_create_popup_func (button, fill_menu, (gpointer) id, NULL);
}

GtkWidget *
choice_button_new (const char *label, const char *tip, const char *action, GVariant *target)
{
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child",
                                    g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                                    "tooltip-text", tip, "action-target", target, "action-name", action, NULL);

  choice_button_set_label (button, label);
  return button;
}

void
choice_button_set_label (GtkWidget *button, const char *label)
{
  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), label);
  widget_set_accessible_name (button, label);
}

GtkWidget *
form_append (GtkBox *form, const char *label, GtkWidget *control)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  g_autofree char *shown = text_abridge (label, MAX_SHOWN_NAME);

  gtk_box_append (GTK_BOX (line), wrapping_label_new (shown));
  gtk_box_append (GTK_BOX (line), control);
  gtk_box_append (form, line);
  return control;
}
