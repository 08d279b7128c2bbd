REM A sprite copy: 64 by 64 pixels to the screen, with two LDMs and two STMs of eight registers for each row.
MODE 13:OFF
DIM code% 255,list% 11,sprite% 4095:!list%=148:list%!4=-1
SYS "OS_ReadVduVariables",list%,list%
FOR I%=0 TO 4095:sprite%?I%=I% EOR I%>>6:NEXT
FOR pass%=0 TO 2 STEP 2:P%=code%
[OPT pass%
STMFD R13!,{R14}
.sprite
STMFD R13!,{R0-R2}
AND R3,R2,#63:ADD R0,R0,R3,LSL #2
AND R3,R2,#127:ADD R3,R3,R3,LSL #2:ADD R0,R0,R3,LSL #6
MOV R2,#64
.row
LDMIA R1!,{R3-R10}:STMIA R0!,{R3-R10}
LDMIA R1!,{R3-R10}:STMIA R0!,{R3-R10}
ADD R0,R0,#320-64
SUBS R2,R2,#1:BNE row
LDMFD R13!,{R0-R2}
SUBS R2,R2,#1:BNE sprite
LDMFD R13!,{PC}
]
NEXT
A%=!list%:B%=sprite%:C%=40000
CALL code%
SYS "OS_CRC",0,A%,A%+320*256,1 TO check%
PRINT ~check%
PRINT ;C%*(64*7+10);" instructions"
