/* Pictures as PNG, SVG and PDF. Each is made in memory and then replaces its file in one step. */
#include "core/files.h"
#include "experiment/experiment.h"
#include "render/panels/picture.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <string.h>

typedef enum
{
  FORMAT_PNG,
  FORMAT_SVG,
  FORMAT_PDF,
  N_FORMATS,
} Format;

typedef struct
{
  Format format;
  GByteArray *bytes;
  cairo_surface_t *surface;
  cairo_t *cr;
} Sheet;

static void
sheet_clear (Sheet *self)
{
  g_clear_pointer (&self->cr, cairo_destroy);
  g_clear_pointer (&self->surface, cairo_surface_destroy);
  g_clear_pointer (&self->bytes, g_byte_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sheet, sheet_clear)

static Format
format_for_path (const char *path)
{
  static const char *const endings[N_FORMATS] = { ".png", ".svg", ".pdf" };
  const char *ending = strrchr (path, '.');
  Format format = 0;

  while (format < N_FORMATS && (ending == NULL || g_ascii_strcasecmp (ending, endings[format]) != 0))
    format++;
  return format;
}

gboolean
picture_check (const Picture *self, const char *path, gboolean has_pages, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  Format format = format_for_path (path);

  if (has_pages && format != FORMAT_PDF)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("%s: a range of steps needs a name that ends in .pdf."), name);
  if (format == N_FORMATS)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("%s: a picture needs a name that ends in .png, .svg or .pdf."), name);
  if (MIN (self->width, self->height) < MIN_PICTURE_SIDE || MAX (self->width, self->height) > MAX_PICTURE_SIDE)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("A picture's width and height must be from %1$d to %2$d."),
                 MIN_PICTURE_SIDE, MAX_PICTURE_SIDE);
  return TRUE;
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  if (length > G_MAXINT - ((GByteArray *) bytes)->len)
    return CAIRO_STATUS_NO_MEMORY;
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static Sheet
sheet_begin (const Picture *picture, Format format)
{
  Sheet self = { format, g_byte_array_new () };

  if (format == FORMAT_PNG)
    self.surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, picture->width, picture->height);
  else if (format == FORMAT_PDF)
    self.surface = cairo_pdf_surface_create_for_stream (append_bytes, self.bytes, picture->width, picture->height);
  else
    {
      self.surface = cairo_svg_surface_create_for_stream (append_bytes, self.bytes, picture->width, picture->height);
      cairo_svg_surface_set_document_unit (self.surface, CAIRO_SVG_UNIT_PX);
    }
  self.cr = cairo_create (self.surface);
  return self;
}

static gboolean
sheet_save (Sheet *self, const char *path, GError **error)
{
  cairo_status_t status = cairo_status (self->cr);

  if (status == CAIRO_STATUS_SUCCESS && self->format == FORMAT_PNG)
    status = cairo_surface_write_to_png_stream (self->surface, append_bytes, self->bytes);
  cairo_surface_finish (self->surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (self->surface);
  if (status != CAIRO_STATUS_SUCCESS)
    return fail (error, CHALKNET_ERROR_FILE, _ ("The picture could not be drawn (%s). Try a smaller one."),
                 cairo_status_to_string (status));
  return file_replace (path, self->bytes->data, self->bytes->len, error);
}

gboolean
picture_save (const Picture *self, const Snapshot *snapshot, const char *path, Progress *progress, GError **error)
{
  g_auto (Sheet) sheet = { 0 };

  if (!picture_check (self, path, FALSE, error))
    return FALSE;
  sheet = sheet_begin (self, format_for_path (path));
  picture_draw (self, snapshot, sheet.cr, progress);
  return progress_report (progress, 1, error) && sheet_save (&sheet, path, error);
}

Snapshot *
picture_snapshot (const Picture *self, Experiment *experiment, const Progress *progress)
{
  Selection selection = self->view->selection;
  g_autoptr (Snapshot) plain = experiment_snapshot (experiment, 0, progress);

  if (selection.kind != SELECTED_NOTHING)
    experiment_watch (experiment, selection.layer, selection.unit);
  return experiment_snapshot (experiment, scene_parts_needed (plain, self->view), progress);
}

typedef struct
{
  Position position;
  size_t turn;
} PagePlace;

/* Where @snapshot stands at @position, its turn counts too. */
static PagePlace
place_at (const Snapshot *snapshot, Position position)
{
  return (PagePlace){ position, position == snapshot_cursor (snapshot)->position ? snapshot->turn.number : 0 };
}

/* At most @limit. */
static GArray *
find_pages (Experiment *experiment, PagePlace first, PagePlace last, Grain grain, size_t limit,
            const Progress *progress)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (PagePlace));
  gboolean goes_on = experiment_seek (experiment, first.position, progress);

  experiment_set_turn (experiment, first.turn);
  while (goes_on)
    {
      const Cursor *cursor = experiment_cursor (experiment);
      PagePlace place = { cursor->position, experiment_get_turn (experiment) };

      g_array_append_val (places, place);
      goes_on = places->len < limit && !cursor->finished
                && (place.position < last.position || (place.turn > 0 && place.turn != last.turn))
                && experiment_step (experiment, grain, progress)
                && experiment_cursor (experiment)->position <= last.position;
    }
  return places;
}

gboolean
picture_save_steps (const Picture *self, const Snapshot *snapshot, Position first, Position last, Grain grain,
                    size_t max_pages, const char *path, Progress *progress, GError **error)
{
  g_autoptr (Experiment) experiment = NULL;
  g_autoptr (GArray) pages = NULL;
  g_auto (Sheet) sheet = { 0 };

  if (!picture_check (self, path, TRUE, error))
    return FALSE;
  experiment = experiment_new_like (snapshot, HISTORY_KEPT);
  pages = find_pages (experiment, place_at (snapshot, first), place_at (snapshot, last), grain,
                      max_pages > 0 ? MIN (max_pages, MAX_PICTURE_PAGES + 1) : MAX_PICTURE_PAGES + 1, progress);
  if (pages->len > MAX_PICTURE_PAGES)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("That is more than %d pages. Choose fewer steps or larger ones."),
                 MAX_PICTURE_PAGES);
  sheet = sheet_begin (self, FORMAT_PDF);
  for (guint i = 0; i < pages->len && progress_report (progress, (double) i / pages->len, NULL); i++)
    {
      g_autoptr (Snapshot) page = NULL;

      experiment_seek (experiment, g_array_index (pages, PagePlace, i).position, progress);
      experiment_set_turn (experiment, g_array_index (pages, PagePlace, i).turn);
      page = picture_snapshot (self, experiment, progress);
      picture_draw (self, page, sheet.cr, progress);
      cairo_show_page (sheet.cr);
    }
  return progress_report (progress, 1, error) && sheet_save (&sheet, path, error);
}

gboolean
picture_save_pages (int width, int height, PagesPainter draw, gconstpointer data, const char *path, Progress *progress,
                    GError **error)
{
  g_auto (Sheet) sheet = sheet_begin (&(Picture){ .width = width, .height = height }, FORMAT_PDF);

  return draw (sheet.cr, data, progress, error) && progress_report (progress, 1, error)
         && sheet_save (&sheet, path, error);
}
