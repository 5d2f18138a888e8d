#include "core/random.h"

#include <math.h>

guint64
random_next (Random *self)
{
  guint64 bits = self->state += 0x9e3779b97f4a7c15U;

  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

Random
random_new (guint64 seed, RandomPurpose purpose, guint64 index)
{
  Random self = { seed };

  self.state = random_next (&self) + purpose;
  self.state = random_next (&self) + index;
  self.state = random_next (&self);
  return self;
}

guint32
random_below (Random *self, guint32 limit)
{
  return (guint32) (((random_next (self) >> 32) * limit) >> 32);
}

double
random_uniform (Random *self, double low, double high)
{
  return low + (high - low) * ((double) (random_next (self) >> 11) * 0x1p-53);
}

double
random_normal (Random *self)
{
  double radius = sqrt (-2 * log (1 - random_uniform (self, 0, 1)));

  return radius * cos (random_uniform (self, 0, 2 * G_PI));
}

void
random_shuffle (Random *self, guint32 *items, size_t n_items)
{
  for (size_t last = n_items; last > 1; last--)
    {
      guint32 chosen = random_below (self, last);
      guint32 item = items[chosen];

      items[chosen] = items[last - 1];
      items[last - 1] = item;
    }
}
