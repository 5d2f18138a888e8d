SNNS pattern definition file V3.2
generated at Sat Jan  2 12:00:00 2027

No. of patterns : 2
No. of input units : 4
No. of output units : 2

# Input pattern 1:
1 1
0 0
# Output pattern 1:
0 1
# Input pattern 2:
1 0 1 0 # upright
1 0
