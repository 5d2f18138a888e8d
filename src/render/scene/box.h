/* Places and rectangles. */
#pragma once

#include <glib.h>

typedef struct
{
  double x, y;
} Point;

typedef struct
{
  double x, y, width, height;
} Box;

static inline double
box_right (Box box)
{
  return box.x + box.width;
}

static inline double
box_bottom (Box box)
{
  return box.y + box.height;
}

static inline Point
box_centre (Box box)
{
  return (Point){ box.x + box.width / 2, box.y + box.height / 2 };
}

static inline Box
box_around (Point centre, double width, double height)
{
  return (Box){ centre.x - width / 2, centre.y - height / 2, width, height };
}

/* A negative @margin grows it. */
static inline Box
box_inset (Box box, double margin)
{
  return (Box){ box.x + margin, box.y + margin, box.width - 2 * margin, box.height - 2 * margin };
}

static inline Box
box_scaled (Box box, double factor)
{
  return (Box){ box.x * factor, box.y * factor, box.width * factor, box.height * factor };
}

static inline gboolean
box_has_point (Box box, Point point)
{
  return point.x >= box.x && point.x <= box_right (box) && point.y >= box.y && point.y <= box_bottom (box);
}

static inline gboolean
box_contains (Box box, Box inner)
{
  return box_has_point (box, (Point){ inner.x, inner.y })
         && box_has_point (box, (Point){ box_right (inner), box_bottom (inner) });
}

static inline gboolean
box_overlaps (Box a, Box b)
{
  return a.x < box_right (b) && b.x < box_right (a) && a.y < box_bottom (b) && b.y < box_bottom (a);
}

/* Never quite empty, because a clip without width means no clip. */
static inline Box
box_intersection (Box a, Box b)
{
  double x = MAX (a.x, b.x), y = MAX (a.y, b.y);

  return (Box){ x, y, MAX (MIN (box_right (a), box_right (b)) - x, 1e-3),
                MAX (MIN (box_bottom (a), box_bottom (b)) - y, 1e-3) };
}

/* These take a strip off @box and return it. */
static inline Box
box_cut_top (Box *box, double height)
{
  box->y += height;
  box->height -= height;
  return (Box){ box->x, box->y - height, box->width, height };
}

static inline Box
box_cut_bottom (Box *box, double height)
{
  box->height -= height;
  return (Box){ box->x, box_bottom (*box), box->width, height };
}

static inline Box
box_cut_left (Box *box, double width)
{
  box->x += width;
  box->width -= width;
  return (Box){ box->x - width, box->y, width, box->height };
}

static inline Box
box_cut_right (Box *box, double width)
{
  box->width -= width;
  return (Box){ box_right (*box), box->y, width, box->height };
}
