REM >Sketch
REM A sketchpad for the mouse, which saves sprite files.
REM
REM Before each stroke the paper is picked up as a sprite, for Undo to plot
REM back. Save writes Drawing1, Drawing2 and so on, which !Paint can open.

MODE 28:OFF
MOUSE ON
SYS "Font_FindFont",,"Homerton.Medium",160,160,0,0 TO font%
ON ERROR PROCfinish
PROCset_up
REPEAT
  PROCread_mouse
  IF buttons%<>0 AND y%<bar% THEN PROCclick
  IF buttons%<>0 THEN PROCstroke
  key$=INKEY$(0)
  IF key$>="A" THEN PROCpress(INSTR("PAFBMUCSL",CHR$(ASC key$ AND &DF))-1)
UNTIL FALSE

DEF PROCset_up
LOCAL at%
DIM ink%(15),button$(8),sprites% 540000
!sprites%=540000:sprites%!8=16
SYS "OS_SpriteOp",256+9,sprites%
FOR at%=0 TO 15:READ ink%(at%):NEXT
REM Each is &BBGGRR00.
DATA &00000000,&77777700,&BBBBBB00,&FFFFFF00,&11448800,&1111DD00,&3377FF00,&33BBFF00
DATA &33EEFF00,&22DD9900,&44881100,&BBBB3300,&FFBB7700,&DD551100,&99115500,&BB77FF00
button$()="Pen","Airbrush","Fill","Brush","Mirror","Undo","Clear","Save","Load"
bar%=160:white%=&FFFFFF00:grey%=&33333300
pen%=0:airbrush%=1:bucket%=2:tool%=pen%:chosen%=13:radius%=8:mirrored%=FALSE
PROCclear:PROCremember
help$="Left click draws      Right click rubs out      Each button's first letter is its key      Esc quits"
PROCtoolbar(help$)
ENDPROC

DEF PROCread_mouse
WAIT:MOUSE x%,y%,buttons%
ENDPROC

REM Select is 4, Menu 2 and Adjust 1.
DEF PROCstroke
LOCAL from_x%,from_y%
PROCremember
IF buttons% AND 4 THEN PROCcolour(ink%(chosen%)) ELSE PROCcolour(white%)
from_x%=x%:from_y%=y%
IF tool%=bucket% THEN PROCfill
REPEAT
  IF tool%<>bucket% THEN PROCline(from_x%,from_y%,x%,y%)
  from_x%=x%:from_y%=y%
  PROCread_mouse
UNTIL buttons%=0
IF tool%=pen% THEN PROCline(from_x%,from_y%,x%,y%)
ENDPROC

REM With the mirror on, a line is turned six ways about the middle of the
REM paper, and each of those is reflected.
DEF PROCline(x0,y0,x1,y1)
LOCAL turn%,flip%,c,s
IF NOT mirrored% THEN PROCmark(x0,y0,x1,y1):ENDPROC
x0-=640:y0-=560:x1-=640:y1-=560
FOR turn%=0 TO 5
  c=COS(turn%*PI/3):s=SIN(turn%*PI/3)
  FOR flip%=-1 TO 1 STEP 2
    PROCmark(640+flip%*(x0*c-y0*s),560+x0*s+y0*c,640+flip%*(x1*c-y1*s),560+x1*s+y1*c)
  NEXT
NEXT
ENDPROC

REM A thick line is a parallelogram with a disc at each end.
DEF PROCmark(x0,y0,x1,y1)
LOCAL length,dx,dy,drop%,angle
IF tool%=airbrush% THEN
  FOR drop%=0 TO 4+radius%
    angle=2*PI*RND(1):length=(12+2*radius%)*RND(1)
    POINT x1+length*COS angle,y1+length*SIN angle
  NEXT
  ENDPROC
ENDIF
CIRCLE FILL x1,y1,radius%
length=SQR((x1-x0)^2+(y1-y0)^2)
IF length=0 THEN ENDPROC
dx=radius%*(y1-y0)/length:dy=radius%*(x0-x1)/length
MOVE x0+dx,y0+dy:MOVE x0-dx,y0-dy:PLOT 117,x1-dx,y1-dy
ENDPROC

REM FILL spreads over the background colour, so that is set to match.
DEF PROCfill
GCOL 128+POINT(x%,y%) TINT TINT(x%,y%)
FILL x%,y%
ENDPROC

DEF PROCclick
IF y%>=100 THEN chosen%=x% DIV 80:PROCtoolbar(help$)
IF y%>=40 AND y%<100 THEN PROCpress(x% DIV 143)
REPEAT PROCread_mouse:UNTIL buttons%=0
ENDPROC

DEF PROCpress(button%)
LOCAL news$
news$=help$
CASE button% OF
  WHEN -1:ENDPROC
  WHEN 0,1,2:tool%=button%
  WHEN 3:IF radius%=16 THEN radius%=2 ELSE radius%=2*radius%
  WHEN 4:mirrored%=NOT mirrored%
  WHEN 5:PROCundo
  WHEN 6:PROCremember:PROCclear
  WHEN 7:news$=FNsave
  WHEN 8:news$=FNload
ENDCASE
PROCtoolbar(news$)
ENDPROC

DEF PROCclear
PROCon_paper
PROCcolour(white%):RECTANGLE FILL 0,bar%,1279,799
ENDPROC

DEF PROCremember
PROCpick_up("before")
ENDPROC

DEF PROCpick_up(name$)
SYS "OS_SpriteOp",256+16,sprites%,name$,0,0,bar%,1279,959
ENDPROC

REM What is undone is kept in its turn, so a second Undo brings it back.
DEF PROCundo
PROCpick_up("after")
SYS "OS_SpriteOp",256+34,sprites%,"before",0,bar%,0
SYS "OS_SpriteOp",256+25,sprites%,"before"
SYS "OS_SpriteOp",256+26,sprites%,"after","before"
ENDPROC

REM The number of the last of Drawing1, Drawing2 and so on, or 0.
DEF FNlast_drawing
LOCAL number%,found%
REPEAT number%+=1:SYS "OS_File",17,"Drawing"+STR$number% TO found%:UNTIL found%=0
=number%-1

REM *ScreenSave takes the graphics window. A full disc must not end the
REM program, and lose the picture.
DEF FNsave
LOCAL name$
LOCAL ERROR
ON ERROR LOCAL ="Not saved: "+REPORT$
name$="Drawing"+STR$(FNlast_drawing+1)
OSCLI "ScreenSave "+name$
="Saved as the sprite file "+name$

DEF FNload
LOCAL name$
LOCAL ERROR
ON ERROR LOCAL ="Not loaded: "+REPORT$
IF FNlast_drawing=0 THEN ="Nothing has been saved yet"
name$="Drawing"+STR$FNlast_drawing
PROCremember
OSCLI "ScreenLoad "+name$
="Loaded "+name$

DEF PROCtoolbar(news$)
LOCAL at%,face%
VDU 26
PROCcolour(grey%):RECTANGLE FILL 0,0,1279,bar%-1
FOR at%=0 TO 15
  IF at%=chosen% THEN PROCcolour(white%):RECTANGLE FILL 80*at%+2,104,75,51:PROCcolour(grey%):RECTANGLE FILL 80*at%+6,108,67,43
  PROCcolour(ink%(at%)):RECTANGLE FILL 80*at%+8,110,63,39
NEXT
FOR at%=0 TO 8
  IF at%=tool% OR (at%=4 AND mirrored%) THEN face%=&33BBFF00 ELSE face%=&DDDDDD00
  PROCcolour(face%):RECTANGLE FILL 142*at%+8,48,129,47
  PROCwrite(button$(at%),142*at%+18,62,0,face%)
NEXT
PROCcolour(0):CIRCLE FILL 540,72,radius%
PROCwrite(news$,10,14,white%,grey%)
PROCon_paper
ENDPROC

REM The graphics window keeps the paint off the toolbar.
DEF PROCon_paper
VDU 24,0;bar%;1279;959;
ENDPROC

DEF PROCwrite(text$,x%,y%,colour%,behind%)
SYS "ColourTrans_SetFontColours",font%,behind%,colour%,14
SYS "Font_Paint",,text$,16,x%,y%
ENDPROC

DEF PROCcolour(colour%)
SYS "ColourTrans_SetGCOL",colour%,,,0,0
ENDPROC

DEF PROCfinish
ON ERROR OFF
SYS "Font_LoseFont",font%
MOUSE OFF:VDU 26:ON
IF ERR=17 THEN QUIT
ERROR ERR,REPORT$+" (from line "+STR$ERL+")"
