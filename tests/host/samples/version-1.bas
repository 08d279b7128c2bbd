10 REM Takes each kind of reading, uses files, and is stopped by Escape after each kind of jump.
20 scans%=0:passes%=0:steps%=0:DIM block% 40:INPUT "Name",name$:PRINT name$,RND(1000),INKEY(0),INKEY(1)
30 REPEAT scans%+=1:UNTIL INKEY(-98)
40 REPEAT MOUSE x%,y%,buttons%:UNTIL buttons%
50 PRINT scans%,x%,y%,TIME,TIME$
60 PRINT ADVAL(-1),ADVAL(1),ADVAL(7),ADVAL(-10),ADVAL(-6),BEAT
70 SYS "OS_Byte",138,0,65:SYS "OS_Byte",145,0 TO ,,code%:SYS "OS_Byte",202,0,255 TO ,locks%
80 SYS "OS_Byte",176,0,255 TO ,frames%:SYS "Joystick_Read",0 TO stick%:SYS "OS_Word",3,block%
90 SYS "OS_GetEnv" TO ,,started%:PRINT code%,locks%,frames%,stick%,!block%,!started%
100 SOUND 1,-9,50,1:SOUND 1,-9,50,1,1
110 F%=OPENIN "best":INPUT#F%,best%:CLOSE#F%:F%=OPENOUT "best":PRINT#F%,best%+1:CLOSE#F%
120 F%=OPENUP "best":INPUT#F%,now%:CLOSE#F%:SYS "OS_File",255,"best",block%,0 TO ,,,,length%
130 SYS "OS_GBPB",9,"",block%,1,0,40,"b*" TO ,,,found%:SYS "XOS_File",255,"absent",block% TO error%
140 PRINT best%,now%,length%,found%,!error%:OSCLI "Delete best"
150 ON ERROR PRINT REPORT$,passes%,steps%,ERL:MODE 1:RECTANGLE FILL 0,0,steps% MOD 999:A=GET
160 REPEAT passes%+=1
170 FOR I%=1 TO 2:steps%+=1:NEXT:FOR I=1 TO 2:FOR J=1 TO 2:NEXT J,I
180 J%=0:WHILE J%<2:J%+=1:steps%+=1:ENDWHILE:REPEAT UNTIL TRUE
190 PROCstep:steps%+=FNone+EVAL("FNone"):GOSUB 240:ON 1 GOSUB 240:ON 1 PROCstep
200 IF passes% THEN 210
210 ON 1 GOTO 220
220 GOTO 230
230 UNTIL FALSE
240 steps%+=1:RETURN
250 DEF PROCstep:steps%+=1:ENDPROC
260 DEF FNone=1
