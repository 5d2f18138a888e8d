/* One HTML file that needs nothing else: sections of text, each with stops that the reader walks through.
 *
 * data/web/page.js shows one section at a time, with one of its stops. It draws every <figure data-picture> there, in
 * the size and the colours that suit the device. It does so again whenever the document gets the event "redraw". */
#pragma once

#include "render/scene/box.h"
#include "render/scene/scene.h"

typedef struct WebPage WebPage;

/* @title is plain text. */
WebPage *web_page_new (const char *title);
void web_page_free (WebPage *self);

/* Adds a script or a style sheet of data/web after the page's own: "homework.js". */
void web_page_use (WebPage *self, const char *name);

/* A section stays in the document while it is hidden, so what is typed into it stays too. Without stops it is one
 * stop. In a page of one stop there is nothing to walk with. */
void web_page_add_section (WebPage *self, const char *html);

/* Adds to the last section. @status, which is plain text, tells the stop from its neighbours. */
void web_page_add_stop (WebPage *self, const char *status, const char *html);

/* Lays a picture out for @view, of which only the theme differs from call to call. */
typedef Scene *(*SceneMaker) (const View *view, double width, double height, gconstpointer data);

typedef struct
{
  Point narrow, wide; /* width and height, on a phone and elsewhere; without `wide`, `narrow` serves for both */
} FigureSize;

/* Draws a picture, and returns its name for <figure data-picture="NAME">, which the page owns. Several threads may call
 * this at once. */
const char *web_page_add_picture (WebPage *self, const View *view, FigureSize size, SceneMaker make,
                                  gconstpointer data);

/* About how many bytes the file would have by now. */
size_t web_page_get_size (WebPage *self);

gboolean web_page_save (const WebPage *self, const char *path, GError **error);

/* Like g_string_append_printf(), but what is put into @format stays text, also within an attribute's quotes. */
void html_append (GString *html, const char *format, ...) G_GNUC_PRINTF (2, 3);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPage, web_page_free)
