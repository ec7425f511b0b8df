[M2] (life)
#@ @RULE Drift
#@ 
#@ @TABLE
#@ n_states:3
#@ neighborhood:oneDimensional
#@ symmetries:none
#@ var c={0,1,2}
#@ var w={0,1,2}
#@ var e={0,1,2}
#@ c,w,e,w
#@ 
#@ @COLORS
#@ 2 250 0 10
#R Drift:T30,20
#G 7
#N Stored
1 0 0 1 2
1 0 0 0 2
1 0 1 0 0
2 1 2 3 0
3 0 4 0 0
4 0 5 0 0
5 0 6 0 0
6 0 0 7 0
