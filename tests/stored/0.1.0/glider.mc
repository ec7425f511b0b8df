[M2] (life)
#R B36/S23:T30,20
#G 7
#N Stored glider
#O Richard K. Guy
#C A comment, with an é.
$.....*$......*$....***$
4 0 1 0 0
5 0 2 0 0
6 0 0 3 0
