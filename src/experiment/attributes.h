/* Describes and checks the attributes of what a file names: a move, a focus, an element of a lesson. */
#pragma once

#include "core/settings.h"

#define ATTRIBUTES(...) ((const Parameter *const[]){ __VA_ARGS__, NULL })
#define ATTRIBUTE_CHOICES(...) ((const ParameterChoice[]){ __VA_ARGS__, { 0 } })
#define ATTRIBUTE(key, ...) (&(const Parameter){ .name = key, .label = key, __VA_ARGS__ })
#define ATTRIBUTE_TEXT(key) ATTRIBUTE (key, .type = PARAMETER_TEXT)
#define ATTRIBUTE_NUMBER(key) ATTRIBUTE (key, .type = PARAMETER_NUMBER, .minimum = -G_MAXDOUBLE, .maximum = G_MAXDOUBLE)
#define ATTRIBUTE_WHOLE(key, low, high) ATTRIBUTE (key, .type = PARAMETER_INTEGER, .minimum = (low), .maximum = (high))
#define ATTRIBUTE_COUNT(key) ATTRIBUTE_WHOLE (key, 1, 1e6)
#define ATTRIBUTE_CHOICE(key, ...) ATTRIBUTE (key, .type = PARAMETER_CHOICE, .choices = ATTRIBUTE_CHOICES (__VA_ARGS__))
#define ATTRIBUTE_SIZE ATTRIBUTE_CHOICE ("size", { "phase" }, { "sample" }, { "epoch" }, { "neuron" })
#define ATTRIBUTE_INPUT                                                                                                \
  ATTRIBUTE ("input", .type = PARAMETER_INTEGER, .minimum = 1, .maximum = 1e6,                                         \
             .choices = ATTRIBUTE_CHOICES ({ "bias" }))

typedef struct
{
  const char *name;
  ParameterList attributes; /* NULL if it has none */
  const char *forms;        /* the sets of attributes that make sense, with | between; NULL if any does */
} Syntax;

/* Fails with CHALKNET_ERROR_DATA. */
gboolean syntax_check (const Syntax *self, const Settings *attributes, GError **error);

/* An attribute that counts from 1, as an index. @otherwise stands for an absent one, and for a word such as "bias". */
int attribute_get_index (const Settings *attributes, const char *name, int otherwise);
