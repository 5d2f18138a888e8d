/* Small helpers for GTK that several parts of the window need. */
#pragma once

#include "app/run/follow.h"

#include <adwaita.h>

#define UI_RESOURCE(name) "/org/chalknet/Chalknet/" name

void widget_set_css_class (GtkWidget *widget, const char *name, gboolean is_set);
void widget_set_accessible_name (GtkWidget *widget, const char *name);
void widget_remove_children (GtkWidget *widget);

/* Whether @widget, which may be NULL, is within the CSS class "form", whose controls keep the arrow keys. */
gboolean widget_is_in_form (GtkWidget *widget);

/* In characters. GTK takes seconds to wrap thousands, so a name from a file is shortened before it is shown. */
#define MAX_SHOWN_NAME 80
#define MAX_SHOWN_MESSAGE 500

/* @text, without its middle if it is longer than @max_length. */
char *text_abridge (const char *text, glong max_length);

/* For text that may quote a file. Each of its lines is abridged. NULL is empty. */
void label_show_message (GtkLabel *label, const char *text);

/* A label that wraps, and asks for no more width than it is given. */
GtkWidget *wrapping_label_new (const char *text);

GtkWidget *heading_new (const char *text);

/* A drop-down whose long entries are shortened, so that it fits a narrow panel. */
GtkWidget *narrow_drop_down_new (GtkStringList *labels, const char *accessible_name);

/* An entry for a number. Reading takes either decimal mark, and marks the entry if it holds no number. */
GtkWidget *number_entry_new (const char *accessible_name);
void number_entry_show (GtkWidget *entry, double value);
gboolean number_entry_read (GtkWidget *entry, double *value);

/* As number_entry_show(), but leaves what the user is typing while the value stays the same. */
void number_entry_follow (GtkWidget *entry, double value);

/* Whether the user has changed what number_entry_show() wrote, which may be rounded. */
gboolean number_entry_is_changed (GtkWidget *entry);

/* Makes leaving @entry count as pressing Enter in it. */
void entry_activate_on_leave (GtkWidget *entry);

/* The same for an entry of the side panel. Enter also hands the keys back to the run, unless the text is refused. */
void entry_steer_run (GtkWidget *entry);

/* Appends an item whose @label is shown as typed. @target may be floating, or NULL. */
void menu_append_plain (GMenu *menu, const char *label, const char *action, GVariant *target);

/* A menu or section of ui/menus.ui. */
GMenu *application_menu (const char *id);

void action_set_state (GActionMap *map, const char *name, GVariant *state);
gboolean action_is_on (GActionMap *map, const char *name);

/* Sets the tooltip, and the accessible name of the inner button that takes the focus. */
void menu_button_set_name (GtkMenuButton *button, const char *name);

/* Gives each button within @widget an accessible name: its text, or else its tooltip. The window does this for its
 * dialogs and side panels. */
void widget_name_controls (GtkWidget *widget);

/* Builds the popover of the menu @id of ui/menus.ui only when it is first needed, which keeps start-up short. */
void menu_button_fill_when_opened (GtkMenuButton *button, const char *id);

/* One of a row of buttons in a box of the CSS class "choices". Its label is shortened when there is no room. */
GtkWidget *choice_button_new (const char *label, const char *tip, const char *action, GVariant *target);
void choice_button_set_label (GtkWidget *button, const char *label);

/* Appends a line of a form: the label, then @control. Returns @control. */
GtkWidget *form_append (GtkBox *form, const char *label, GtkWidget *control);
