#include "app/present/clicker.h"

#include "app/run/follow.h"

/* The window owns it. */
typedef struct
{
  GActionGroup *actions;
  LessonPlayer *player;
  ChalkLayer *chalk;
  size_t page; /* that the ink is on */
} Clicker;

/* No press goes unseen behind a blank screen. */
static void
click (GSimpleAction *action, GVariant *direction, gpointer data)
{
  const Clicker *self = data;

  if (chalk_layer_end_blank (self->chalk))
    return;
  if (lesson_player_get_page (self->player) != NULL)
    g_action_group_activate_action (self->actions, "lesson-walk", direction);
  else
    g_action_group_activate_action (self->actions, g_variant_get_int32 (direction) > 0 ? "step" : "step-back", NULL);
}

/* Ink outlasts a step, so that a class can compare its guess with what happens. */
static void
erase_on_new_page (GObject *window)
{
  Clicker *self = g_object_get_data (window, "clicker");

  if (self->page != lesson_player_get_index (self->player))
    chalk_layer_erase (self->chalk);
  self->page = lesson_player_get_index (self->player);
}

void
clicker_install (GtkWindow *window, LessonPlayer *player, ChalkLayer *chalk)
{
  Clicker *self = g_memdup2 (&(Clicker){ G_ACTION_GROUP (window), player, chalk }, sizeof (Clicker));

  g_object_set_data_full (G_OBJECT (window), "clicker", self, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (window), &(GActionEntry){ "click", click, "i" }, 1, self);
  follow (player, "turned", erase_on_new_page, window);
}
