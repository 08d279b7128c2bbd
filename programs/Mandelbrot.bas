REM >Mandelbrot
REM The Mandelbrot set in 256 colours. Click to zoom in.
REM
REM Each view is drawn in big squares first, and then in smaller ones, so
REM there is something to click on at once.

MODE 28:OFF
MOUSE ON
width%=640:height%=464:strip%=32
DIM shade% (width%+1)*(height%+1),gcol%(255)
SYS "Font_FindFont",,"Homerton.Medium",160,160,0,0 TO font%
ON ERROR PROCfinish
PROCmix_colours
PROCnext_sight
REPEAT
  changed%=FALSE
  PROCdraw
  WHILE NOT changed%:WAIT:PROCobey:ENDWHILE
UNTIL FALSE

REM Square z and add c, again and again. If z stays small, c is in the set.
REM If not, the time that it takes to run away chooses the shade.
DEF FNshade(cx,cy)
LOCAL x,y,xx,yy,turns%
REPEAT
  y=2*x*y+cy:x=xx-yy+cx
  xx=x*x:yy=y*y
  turns%+=1
UNTIL xx+yy>64 OR turns%=patience%
IF turns%=patience% THEN =0
=1+INT(14*SQR turns%) MOD 255

REM shade% remembers each pixel's shade, and pixel is how wide one is.
DEF PROCdraw
LOCAL size%,x%,y%
patience%=100+60*LN zoom
pixel=3.4/zoom/width%
PROCcaption
size%=16
REPEAT
  FOR y%=0 TO height%-1 STEP size%
    IF size%=16 THEN
      FOR x%=0 TO width%-1 STEP size%:PROCsquare(x%,y%,size%):NEXT
    ELSE
      IF y% MOD (2*size%)=0 THEN PROCrefine_row(y%,size%)
    ENDIF
    PROCobey
    IF changed% THEN ENDPROC
  NEXT
  size%=size% DIV 2
UNTIL size%=0
ENDPROC

REM Splits each square into four. One that matches the squares around it is
REM taken to be plain, which saves most of the work.
DEF PROCrefine_row(y%,size%)
LOCAL x%,at%,up%,same%,plain%,big%
big%=2*size%:up%=big%*width%
FOR x%=0 TO width%-1 STEP big%
  at%=shade%+y%*width%+x%:same%=?at%
  plain%=x%>0 AND y%>0 AND x%+big%<width% AND y%+big%<height%
  IF plain% THEN plain%=at%?big%=same% AND at%?up%=same% AND at%?(up%+big%)=same% AND at%?-big%=same% AND at%?-up%=same%
  IF plain% THEN
    at%?size%=same%:at%?(up% DIV 2)=same%:at%?(up% DIV 2+size%)=same%
  ELSE
    PROCsquare(x%+size%,y%,size%):PROCsquare(x%,y%+size%,size%):PROCsquare(x%+size%,y%+size%,size%)
  ENDIF
NEXT
ENDPROC

DEF PROCsquare(x%,y%,size%)
LOCAL this%
this%=FNshade(centre_x+(x%-width%/2)*pixel,centre_y+(y%-height%/2)*pixel)
shade%?(y%*width%+x%)=this%
REM The top six bits of a ColourTrans GCOL are the colour, and the rest its tint.
GCOL gcol%(this%)>>2 TINT gcol%(this%)<<6
IF size%=1 THEN POINT 2*x%,strip%+2*y% ELSE RECTANGLE FILL 2*x%,strip%+2*y%,2*size%-1,2*size%-1
ENDPROC

REM Three waves out of step give a ramp from blue through gold to red. It
REM goes round three times, and drifts so that each time is different.
REM ColourTrans finds the nearest that the mode has. Only shade 0 is black.
DEF PROCmix_colours
LOCAL this%,angle,drift,red%,green%,blue%
FOR this%=1 TO 255
  angle=2*PI*(this%-21)/85:drift=SIN(angle/3)/4
  red%=FNgun(angle-0.7-drift):green%=FNgun(angle-0.1+drift):blue%=FNgun(angle+1.1)
  SYS "ColourTrans_ReturnGCOL",(blue%<<24)+(green%<<16)+(red%<<8) TO gcol%(this%)
NEXT
ENDPROC

DEF FNgun(angle)=INT(132-123*COS angle)

DEF PROCobey
LOCAL x%,y%,buttons%,held%
CASE INKEY$(0) OF
  WHEN " ":PROCnext_sight
  WHEN "+","=":PROCzoom(3)
  WHEN "-":PROCzoom(1/3)
ENDCASE
MOUSE x%,y%,buttons%
IF buttons%=0 THEN ENDPROC
centre_x+=(x%-width%)/2*pixel:centre_y+=(y%-strip%-height%)/2*pixel
IF buttons% AND 4 THEN PROCzoom(3) ELSE PROCzoom(1/3)
REPEAT WAIT:MOUSE x%,y%,held%:UNTIL held%=0
ENDPROC

REM Acorn's five-byte reals run out of digits soon after a million.
DEF PROCzoom(factor)
zoom=zoom*factor
IF zoom<=1.01 THEN zoom=1:centre_x=-0.65:centre_y=0
IF zoom>1E6 THEN zoom=1E6
changed%=TRUE
ENDPROC

DEF PROCnext_sight
READ centre_x,centre_y,zoom
IF zoom=0 THEN RESTORE:READ centre_x,centre_y,zoom
changed%=TRUE
ENDPROC
DATA -0.65,0,1
DATA -0.1607,1.0366,80
DATA -0.77568,0.13647,5000
DATA -0.74364,0.13182,1000
DATA 0.2823,0.0101,500
DATA 0,0,0

DEF PROCcaption
GCOL 0 TINT 0:RECTANGLE FILL 0,0,1279,strip%-1
SYS "ColourTrans_SetFontColours",font%,0,&FFFFFF00,14
SYS "Font_Paint",,"Left click or + zooms in      Right click or - zooms out      Space: next sight      Esc quits",16,12,8
SYS "Font_Paint",,CHR$215+" "+STR$INT(zoom+0.5),16,1130,8
ENDPROC

DEF PROCfinish
ON ERROR OFF
SYS "Font_LoseFont",font%
MOUSE OFF:ON
IF ERR=17 THEN QUIT
ERROR ERR,REPORT$+" (from line "+STR$ERL+")"
