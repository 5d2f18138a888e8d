#include "app/lesson/composer.h"

#include "app/run/preferences.h"

#define MAX_UNDOS 200

typedef struct
{
  Lesson *lecture;
  size_t index;
} Edition;

/* A save, and what waits for it. Shared (shared.h), as it passes from dialog to dialog. */
typedef struct
{
  Composer *composer;
  Confirmed confirmed;
  gpointer data;
  GDestroyNotify destroy;
  char *path;
  Lesson *lesson;
} LectureSave;

struct _Composer
{
  GObject parent_instance;

  LessonPlayer *player;
  Run *run;
  gboolean is_open;
  char *path;
  Lesson *saved;
  GArray *done, *undone; /* Edition */
  gconstpointer field;   /* that the last change was typed in, */
  size_t field_index;    /* and on which page */
  guint n_holds;
  GPtrArray *waiting; /* LectureSave */
};

G_DEFINE_FINAL_TYPE (Composer, composer, G_TYPE_OBJECT)

/* ---- History ---- */

static void
edition_clear (Edition *self)
{
  shared_unref (self->lecture);
}

static void
remember (Composer *self, GArray *editions)
{
  Edition present = { shared_ref (lesson_player_get_lesson (self->player)), lesson_player_get_index (self->player) };

  if (editions->len == MAX_UNDOS)
    g_array_remove_index (editions, 0);
  g_array_append_val (editions, present);
}

void
composer_close (Composer *self)
{
  self->is_open = FALSE;
  self->field = NULL;
  g_array_set_size (self->done, 0);
  g_array_set_size (self->undone, 0);
  shared_clear (&self->saved);
  g_clear_pointer (&self->path, g_free);
  g_signal_emit_by_name (self, "changed");
}

void
composer_open (Composer *self, Lesson *lecture, size_t index, const char *path, gboolean is_saved)
{
  g_autoptr (Lesson) opened = lecture != NULL ? shared_ref (lecture) : lesson_new (_ ("My lecture"));

  composer_close (self);
  self->is_open = TRUE;
  self->path = g_strdup (path);
  self->saved = is_saved ? shared_ref (opened) : NULL;
  lesson_player_set_lesson (self->player, opened, index);
  g_signal_emit_by_name (self, "changed");
}

Lesson *
composer_copy (Composer *self)
{
  return lecture_copy (lesson_player_get_lesson (self->player));
}

void
composer_change (Composer *self, Lesson *next, size_t index, gconstpointer field)
{
  if (field == NULL || field != self->field || index != self->field_index)
    remember (self, self->done);
  self->field = field;
  self->field_index = index;
  g_array_set_size (self->undone, 0);
  lesson_player_set_lesson (self->player, next, index);
  shared_unref (next);
  g_signal_emit_by_name (self, "changed");
}

gboolean
composer_can_undo (Composer *self, gboolean redoes)
{
  return (redoes ? self->undone : self->done)->len > 0;
}

void
composer_undo (Composer *self, gboolean redoes)
{
  GArray *from = redoes ? self->undone : self->done;

  if (from->len == 0)
    return;

  const Edition *edition = &g_array_index (from, Edition, from->len - 1);
  remember (self, redoes ? self->done : self->undone);
  self->field = NULL;
  lesson_player_set_lesson (self->player, edition->lecture, edition->index);
  g_array_set_size (from, from->len - 1);
  g_signal_emit_by_name (self, "changed");
}

/* ---- Saving ---- */

static void
lecture_save_clear (LectureSave *self)
{
  if (self->destroy != NULL)
    self->destroy (self->data);
  g_object_unref (self->composer);
  g_free (self->path);
  shared_unref (self->lesson);
}

static LectureSave *
lecture_save_new (Composer *composer, Confirmed confirmed, gpointer data, GDestroyNotify destroy)
{
  LectureSave *self = shared_new (LectureSave, lecture_save_clear);

  *self = (LectureSave){ g_object_ref (composer), confirmed, data, destroy };
  return self;
}

static gboolean
write_lecture (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  const LectureSave *save = data;
  g_autoptr (Lesson) lecture = lecture_from_lesson (save->lesson, progress, error);

  return lecture != NULL && lecture_save (lecture, save->path, progress, error);
}

static void
lecture_written (Run *run, gpointer data, const GError *error)
{
  const LectureSave *save = data;
  Composer *self = save->composer;

  if (error != NULL)
    return;
  if (self->is_open)
    {
      shared_unref (self->saved);
      self->saved = shared_ref (save->lesson);
      self->field = NULL;
      g_free (self->path);
      self->path = g_canonicalize_filename (save->path, NULL);
      ledger_set_source (workspace_get_ledger (run), SOURCE_LESSON, self->path);
      g_signal_emit_by_name (self, "changed");
    }
  preferences_add_recent (save->path);
  prompt_tell_saved (run, save->path);
  if (save->confirmed != NULL)
    save->confirmed (run, save->data);
}

static void
start_saving (LectureSave *save)
{
  Composer *self = save->composer;

  save->lesson = shared_ref (lesson_player_get_lesson (self->player)) ?: lesson_new ("");
  /* A lesson that was written by hand has claims that its copy lacks, so the copy must not replace it. */
  if (run_may_write (self->run, save->path, lesson_is_lecture (save->lesson) && self->path ? SOURCE_LESSON : N_SOURCES))
    job_start (self->run, _ ("Saving…"), write_lecture, lecture_written, shared_ref (save), SHARED_UNREF);
}

static void
save_to (Run *run, const char *path, gpointer data)
{
  LectureSave *save = data;

  save->path = g_strdup (path);
  if (save->composer->n_holds > 0)
    g_ptr_array_add (save->composer->waiting, shared_ref (save));
  else
    start_saving (save);
}

static void
save_or_ask_where (LectureSave *save, const char *path)
{
  static const char *const suffixes[] = { &LESSON_SUFFIX[1], NULL };
  const Lesson *lesson = lesson_player_get_lesson (save->composer->player);
  g_autofree char *name = g_strconcat (lesson != NULL ? lesson->title : _ ("My lecture"), LESSON_SUFFIX, NULL);
  FileRequest request = { _ ("Save Lecture"), g_strdelimit (name, "/\\:*?\"<>|", '-'), _ ("Lessons"), suffixes };

  if (path != NULL)
    save_to (save->composer->run, path, save);
  else
    prompt_choose_file (save->composer->run, &request, save_to, shared_ref (save), SHARED_UNREF);
}

void
composer_save (Composer *self, const char *path)
{
  LectureSave *save = lecture_save_new (self, NULL, NULL, NULL);

  save_or_ask_where (save, path);
  shared_unref (save);
}

void
composer_hold (Composer *self)
{
  self->n_holds++;
}

void
composer_release (Composer *self)
{
  if (--self->n_holds > 0)
    return;
  for (guint i = 0; i < self->waiting->len && !run_is_closed (self->run); i++)
    start_saving (self->waiting->pdata[i]);
  g_ptr_array_set_size (self->waiting, 0);
}

static void
answered (Run *run, const char *response, gpointer data)
{
  LectureSave *save = data;

  if (g_str_equal (response, "discard"))
    save->confirmed (run, save->data);
  else if (g_str_equal (response, "save"))
    save_or_ask_where (save, save->composer->path);
}

void
composer_confirm_discard (Composer *self, Confirmed confirmed, gpointer data, GDestroyNotify destroy)
{
  LectureSave *save = lecture_save_new (self, confirmed, data, destroy);

  if (composer_is_unsaved (self) || (self->is_open && self->n_holds > 0))
    prompt_ask_to_save (self->run, _ ("Save the Lecture?"),
                        _ ("The changes to its pages are not saved, and would be lost."), answered, shared_ref (save),
                        SHARED_UNREF);
  else
    confirmed (self->run, data);
  shared_unref (save);
}

gboolean
composer_is_unsaved (Composer *self)
{
  const Lesson *lecture = lesson_player_get_lesson (self->player);

  return self->is_open && lecture != self->saved && lecture->n_pages > 0;
}

gboolean
composer_is_open (Composer *self)
{
  return self->is_open;
}

const char *
composer_get_path (Composer *self)
{
  return self->path;
}

LessonPlayer *
composer_get_player (Composer *self)
{
  return self->player;
}

Composer *
composer_new (LessonPlayer *player)
{
  Composer *self = g_object_new (CHALKNET_TYPE_COMPOSER, NULL);

  self->player = g_object_ref (player);
  self->run = lesson_player_get_run (player);
  return self;
}

static void
composer_finalize (GObject *object)
{
  Composer *self = CHALKNET_COMPOSER (object);

  g_object_unref (self->player);
  g_array_unref (self->done);
  g_array_unref (self->undone);
  g_ptr_array_unref (self->waiting);
  shared_unref (self->saved);
  g_free (self->path);
  G_OBJECT_CLASS (composer_parent_class)->finalize (object);
}

static void
composer_class_init (ComposerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = composer_finalize;
  g_signal_new ("changed", CHALKNET_TYPE_COMPOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
composer_init (Composer *self)
{
  self->done = g_array_new (FALSE, FALSE, sizeof (Edition));
  self->undone = g_array_new (FALSE, FALSE, sizeof (Edition));
  self->waiting = g_ptr_array_new_with_free_func (SHARED_UNREF);
  g_array_set_clear_func (self->done, (GDestroyNotify) edition_clear);
  g_array_set_clear_func (self->undone, (GDestroyNotify) edition_clear);
}
