#include "app/stage/frame.h"

#define MAX_PAINTERS 3

/* The threads are kept because each has fonts and glyphs of its own, which are slow to load. */
static GThreadPool *painters;

void
frame_free (Frame *self)
{
  shared_unref (self->snapshot);
  shared_unref (self->from);
  shared_unref (self->to);
  g_clear_pointer (&self->view, view_free);
  g_clear_object (&self->texture);
  g_free (self);
}

static GdkTexture *
draw (const Frame *self)
{
  int width = self->width * self->scale, height = self->height * self->scale;
  int stride = cairo_format_stride_for_width (CAIRO_FORMAT_ARGB32, width);
  guchar *pixels = g_malloc0_n (height, stride);
  cairo_surface_t *surface = cairo_image_surface_create_for_data (pixels, CAIRO_FORMAT_ARGB32, width, height, stride);

  cairo_surface_set_device_scale (surface, self->scale, self->scale);

  cairo_t *cr = cairo_create (surface);
  scene_draw_blend (self->from, self->to, self->time, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, (size_t) height * stride);
  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, bytes, stride);
}

static void
paint_on_thread (gpointer data, gpointer unused)
{
  GTask *task = data;
  Frame *self = g_task_get_task_data (task);

  if (self->snapshot != NULL)
    self->to = scene_build (self->panel, self->snapshot, self->view, self->width, self->height, &self->progress);
  if (self->to != NULL)
    self->texture = draw (self);
  g_task_return_boolean (task, TRUE);
  g_object_unref (task);
}

void
frame_paint (Frame *self, gpointer owner, GAsyncReadyCallback done)
{
  /* The task must not hold the widget, as its last reference may go on another thread. */
  GTask *task = g_task_new (NULL, NULL, done, owner);

  if (painters == NULL)
    painters = g_thread_pool_new (paint_on_thread, NULL, MIN (g_get_num_processors (), MAX_PAINTERS), TRUE, NULL);
  g_task_set_task_data (task, self, NULL);
  g_thread_pool_push (painters, task, NULL);
}

void
frame_stop_painting (void)
{
  if (painters != NULL)
    g_thread_pool_free (g_steal_pointer (&painters), FALSE, TRUE);
}
