engine_sources += files(
  'arff.c',
  'delimited.c',
  'line-reader.c',
  'ods.c',
  'orange.c',
  'pattern-file.c',
  'row-source.c',
  'serial-dates.c',
  'table-read.c',
  'workbook.c',
  'xlsx.c',
  'xml-part.c',
)
