#include "teach/illustration.h"

#include "core/errors.h"

#include <glib/gi18n.h>

/* Every PNG begins so, and its width and height follow. */
static const char png_start[16] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

typedef struct
{
  const guint8 *next;
  size_t left;
} PngStream;

static void
illustration_clear (Illustration *self)
{
  g_bytes_unref (self->png);
  g_free (self->description);
}

static cairo_status_t
read_stream (void *data, unsigned char *buffer, unsigned int length)
{
  PngStream *stream = data;

  if (length > stream->left)
    return CAIRO_STATUS_READ_ERROR;
  memcpy (buffer, stream->next, length);
  stream->next += length;
  stream->left -= length;
  return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *
illustration_decode (const Illustration *self)
{
  PngStream stream = { g_bytes_get_data (self->png, NULL), g_bytes_get_size (self->png) };

  return cairo_image_surface_create_from_png_stream (read_stream, &stream);
}

static gboolean
check_whole (const Illustration *self, GError **error)
{
  cairo_surface_t *surface = illustration_decode (self);
  cairo_status_t status = cairo_surface_status (surface);

  cairo_surface_destroy (surface);
  return status == CAIRO_STATUS_SUCCESS || fail (error, CHALKNET_ERROR_DATA, _ ("The picture is damaged."));
}

/* The size is read first, since a small file can unpack to gigabytes. */
static gboolean
measure (Illustration *self, GError **error)
{
  size_t size;
  const guint8 *data = g_bytes_get_data (self->png, &size);
  guint32 sides[2];

  if (size > MAX_ILLUSTRATION_BYTES)
    return fail (error, CHALKNET_ERROR_DATA, _ ("The picture is larger than %d MiB. Use a smaller one."),
                 MAX_ILLUSTRATION_BYTES >> 20);
  if (size < sizeof png_start + sizeof sides || memcmp (data, png_start, sizeof png_start) != 0)
    return fail (error, CHALKNET_ERROR_DATA, _ ("The picture is not a PNG."));
  memcpy (sides, data + sizeof png_start, sizeof sides);

  guint32 width = GUINT32_FROM_BE (sides[0]), height = GUINT32_FROM_BE (sides[1]);
  if (MAX (width, height) > MAX_ILLUSTRATION_SIDE)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("The picture has %u × %u pixels, and a side can have at most %d. Use a smaller one."), width,
                 height, MAX_ILLUSTRATION_SIDE);
  self->width = (int) width;
  self->height = (int) height;
  return TRUE;
}

Illustration *
illustration_new (GBytes *png, const char *description, GError **error)
{
  g_autoptr (Illustration) self = shared_new (Illustration, illustration_clear);

  self->png = g_bytes_ref (png);
  self->description = g_strdup (description ?: "");
  return measure (self, error) && check_whole (self, error) ? g_steal_pointer (&self) : NULL;
}
