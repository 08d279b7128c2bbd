REM >Plasma
REM A plasma, poked into screen memory with two banks.
REM
REM One hilly landscape is worked out beforehand. Each frame adds together
REM two wandering views of it, and colours the sum by its height.

REM MODE 137 is MODE 9 with room for a second bank. It has 16 colours, and
REM each of a row's 160 bytes holds two pixels.
MODE 137:OFF
ON ERROR PROCfinish
DIM hills% 320*256,query% 11
PROCraise_hills
PROCnext_colours
FOR bank%=1 TO 2:SYS "OS_Byte",112,bank%:PROCcaption:NEXT
bank%=1:TIME=0
REPEAT
  REM Draw in the bank that is hidden, and then show it.
  bank%=3-bank%
  SYS "OS_Byte",112,bank%
  PROCframe(FNscreen_address,TIME/100)
  WAIT
  SYS "OS_Byte",113,bank%
  IF INKEY(0)=32 THEN PROCnext_colours
UNTIL FALSE

REM Adding two words adds four pairs of heights at once. The top four bits
REM of a height are its colour, and a chequer of that and the height half a
REM colour higher makes 16 colours look like 32.
DEF PROCframe(screen%,seconds)
LOCAL row%,first%,second%,at%,sum%,low%,high%
FOR row%=0 TO 121
  first%=FNview(row%,0.7*seconds+row%/90,0.5*seconds)
  second%=FNview(row%,2-0.4*seconds-row%/70,4+0.8*seconds)
  FOR at%=0 TO 156 STEP 4
    sum%=first%!at%+second%!at%
    low%=sum% AND &F0F0F0F0:high%=(sum%+&08080808) AND &F0F0F0F0
    screen%!at%=low% OR (high%>>>4)
    screen%!(at%+160)=high% OR (low%>>>4)
  NEXT
  screen%+=320
NEXT
ENDPROC

REM The address of one row of a view.
DEF FNview(row%,across,down)=hills%+320*(row%+INT(66+66*SIN down))+INT(80+80*SIN across)

REM VDU variable 148 is where the bank that is being drawn in starts.
DEF FNscreen_address
!query%=148:query%!4=-1
SYS "OS_ReadVduVariables",query%,query%+8
=query%!8

REM A height is one byte. One that is too big wraps round, as the colours do.
DEF PROCraise_hills
LOCAL x%,y%,ridge
PRINT TAB(3,15);"Raising the hills";
FOR y%=0 TO 255
  IF y% MOD 16=0 THEN PRINT ".";
  ridge=60*SIN(y%/23)
  FOR x%=0 TO 319
    hills%?(320*y%+x%)=300+ridge+55*SIN(x%/27+y%/61)+70*SIN(SQR((x%-160)^2+(y%-128)^2)/19)
  NEXT
NEXT
ENDPROC

REM Each gun rises and falls once round the 16 colours. The DATA says how
REM far red, green and blue are out of step.
DEF PROCnext_colours
LOCAL red,green,blue,colour%,angle
READ red,green,blue
IF red=9 THEN RESTORE:READ red,green,blue
FOR colour%=0 TO 15
  angle=colour%*PI/8
  COLOUR colour%,FNgun(angle+red),FNgun(angle+green),FNgun(angle+blue)
NEXT
ENDPROC
DATA 0.9,0,-0.9
DATA 0.5,-0.6,1.7
DATA 1,-1,0
DATA 0,2.1,4.2
DATA 9,9,9

DEF FNgun(angle)=128-127*COS angle

DEF PROCcaption
COLOUR 128:CLS
GCOL 8:MOVE 128,39
VDU 5:PRINT "Space changes colour   Esc quits":VDU 4:OFF
ENDPROC

DEF PROCfinish
ON ERROR OFF
SYS "OS_Byte",112,1:SYS "OS_Byte",113,1
ON
IF ERR=17 THEN QUIT
ERROR ERR,REPORT$+" (from line "+STR$ERL+")"
