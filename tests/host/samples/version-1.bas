REM Uses the seed, a key, a held key, the mouse and the clock, and is stopped by Escape.
scans%=0:passes%=0:INPUT "Name",name$
REPEAT scans%+=1:UNTIL INKEY(-98)
REPEAT MOUSE x%,y%,buttons%:UNTIL buttons%
PRINT name$,RND(1000),scans%,x%,y%,TIME
ON ERROR PRINT REPORT$,passes%:END
REPEAT passes%+=1:UNTIL FALSE
