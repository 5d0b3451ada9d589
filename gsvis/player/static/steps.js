var q=class{constructor(t,e){this.token=t,this.owner=e,this.hasOpened=!1,this.socket=this.open();let s=performance.now();
this.timer=setInterval(()=>{let i=this.socket.readyState===WebSocket.CLOSED,n=performance.now()-s>1e4;e.isNeeded()?!this.
hasOpened&&(i||n)?(this.close(),e.onUnavailable()):i&&(this.socket=this.open()):this.close()},400)}open(){let t=`${location.
origin.replace("http","ws")}${location.pathname.replace(/\/$/,"")}`,e=new WebSocket(`${t}/gsvis-player/${this.token}`);return e.
binaryType="arraybuffer",e.onopen=()=>{this.hasOpened=!0,this.owner.onOpen()},e.onmessage=({data:s})=>this.owner.onMessage(
typeof s=="string"?s:new Uint8Array(s)),e}send(t){let e=this.socket.readyState===WebSocket.OPEN;return e&&this.socket.send(
JSON.stringify(t)),e}close(){clearInterval(this.timer),this.socket.close()}};function p(o,t={},...e){let s=document.createElement(o);for(let[i,n]of Object.entries(t))s.setAttribute(i,`${n}`);return s.
append(...e),s}function g(o,t,e){let s=p("button",{type:"button",title:t},o);return typeof o!="string"&&s.setAttribute("\
aria-label",t),s.addEventListener("click",i=>{i.detail&&s.blur(),e()}),s}function A(o,t){o.ariaPressed!==`${t}`&&(o.ariaPressed=
`${t}`)}function b(o,t){o.textContent!==t&&(o.textContent=t)}function dt(o,...t){let e=p("details",{class:"gv-menu"},p("\
summary",{},o),p("div",{},...t));return e.addEventListener("keydown",s=>{s.key==="Escape"&&(e.open=!1)}),e}function ft(o){let t=o.split(/_\{(.*?)\}/).map((e,s)=>s%2?p("sub",{},e):e);return p("span",{class:"gv-formula"},...t)}function gt(o,t){
let e=o.getContext("2d",t);if(!e||!("fillRect"in e))throw new Error("The browser gave no 2-D canvas.");return e}var z=class{constructor(t,e){this.root=t,this.onChange=e,this.on=!1,this.button=g("Present","Full screen, with large typ\
e (F)",()=>this.set(!this.on)),t.addEventListener("fullscreenchange",()=>document.fullscreenElement||this.set(!1))}set(t){
t!==this.on&&(this.on=t,this.root.classList.toggle("gv-presenting",t),A(this.button,t),t?this.root.requestFullscreen?.().
catch(()=>{}):document.fullscreenElement&&document.exitFullscreen(),this.onChange())}};var W=class{constructor(){this.hovered=null,this.kept=null,this.point=2,this.partner=3,this.class=0}in(t,e){return[this.
hovered,this.kept].find(s=>s&&t.has(s))??this.followed(t,e)}keep(t,e){[this.kept,this.hovered]=[e,null];let{rows:s,columns:i}=t.
method.matrices[e.name];s==="points"&&(this.point=e.i),i==="points"&&(this.partner=e.j),i==="classes"&&(this.class=e.j)}followed(t,{
result:e},s=this.point,i=this.partner){let n=t.example.points.length-1,{rows:r,columns:h}=t.method.matrices[e],l=h==="po\
ints"?Math.min(i,n):h==="classes"?this.class:0,a=r==="points"?Math.min(s,n):r==="steps"?t.value("stop",0,l):0;return{name:e,
i:a,j:l}}about(t,e,s){let i=this.kept&&t.has(this.kept)?this.kept:this.followed(t,e);if(t.pointsOf(i).includes(s))return i;
let n=t.indices("points").sort((r,h)=>t.value("d",s,r)-t.value("d",s,h));return this.followed(t,e,s,n[1])}};function Pt(o,t){let e=i=>Number.isFinite(i)?i===0||Math.abs(i)>=10**-t?i.toFixed(i&&t):i.toExponential(1).replace(/e(.*)/,
" \\times 10^{$1}"):Number.isNaN(i)?"":"\\infty",s=o.map(i=>`  ${i.map(e).join(" & ")}`).join(` \\\\
`);return`\\left[\\begin{array}{${"r".repeat(o[0].length)}}
${s}
\\end{array}\\right]`}function kt(o){let t=s=>Number.isFinite(s)?`${s}`:Number.isNaN(s)?"np.nan":"np.inf",e=s=>`[${s.map(
t).join(", ")}]`;return o.length===1||o[0].length===1?`np.array(${e(o.flat())})`:`np.array([
${o.map(s=>`    ${e(s)},
`).join("")}])`}var B=class{constructor(t){let e=p("textarea",{readonly:"",rows:5,wrap:"off","aria-label":"Copied text"}),
s=p("small",{role:"status"}),i=(r,h)=>g(r,`Copy ${r}`,()=>{e.value=h(),e.select(),b(s,document.execCommand("copy")?"Copi\
ed.":"Press Ctrl+C to copy.")}),n=p("div",{class:"gv-steps-buttons"},i("LaTeX",()=>Pt(t().values,t().decimals)),i("NumPy",
()=>kt(t().values)),i("Link",()=>location.href));this.element=dt("Copy",n,s,e),this.element.addEventListener("toggle",()=>{
e.value="",b(s,`The matrix of the chosen cell: ${t().title}.`)})}};function bt(o){return`rgb(${o&255},${o>>8&255},${o>>16&255})`}function U(o){let[t,e,s]=o.startsWith("#")?(o.match(/\w\w/g)??[]).map(i=>Number.parseInt(i,16)):(o.match(/[\d.]+/g)??[]).
map(Number);return t|e<<8|s<<16}var Tt=U("#6c71dc"),It=U("#c8402f"),rt=["#00a37a","#cc4fa0","#b08d00","#97694a","#7f8a9c"],xt=16;function G(o,{name:t,i:e,
j:s},i){let n=o.value(t,e,s),r=o.method.matrices[t].columns==="classes";return{colour:n<0?It:r?U(o.classes[s].colour):Tt,
strength:Math.ceil(xt*Math.min(Math.abs(n)/i||0,1))/xt}}var at=class{constructor(t,e){this.stage=t,this.canvas=p("canvas"),this.marks=p("span"),this.frame=p("span",{class:"gv-s\
teps-thumbnail"},this.canvas,this.marks),this.element=g(p("span",{},p("span",{},this.frame),t.name),t.title,e),this.element.
dataset.stage=t.key,this.marked=""}draw(t){let{canvas:e,stage:s}=this,{rows:i,columns:n,largest:r}=t.table(s.result);(e.
width!==n.length||e.height!==i.length)&&([e.width,e.height]=[n.length,i.length],this.frame.style.cssText=`--columns: ${n.
length}; --rows: ${i.length}`);let h=Uint32Array.from(i.flatMap(a=>n.map(c=>G(t,{name:s.result,i:a,j:c},r))),({colour:a,
strength:c})=>a|220*c<<24),l=new ImageData(new Uint8ClampedArray(h.buffer),n.length);gt(e,{willReadFrequently:!0}).putImageData(
l,0,0)}light(t,{cell:e,inputs:s}){let i=this.stage.result,n=t.method.matrices[i],r=[{name:i,i:e.i,j:e.j,colour:"currentC\
olor"},{name:i,i:e.j,j:e.i,colour:"currentColor"}].filter(a=>t.isSameEntry(e,a)),h=[...s,...r].filter(a=>a.name===i&&t.has(
a)),l=h.map(({i:a,j:c,colour:m})=>{let[u,d]=[t.indices(n.rows).indexOf(a),t.indices(n.columns).indexOf(c)];return`--row:\
 ${u}; --column: ${d}; color: ${m}`});`${l}`!==this.marked&&(this.marked=`${l}`,this.marks.replaceChildren(...l.map(a=>p(
"i",{style:a}))),this.element.dataset.lit=[...new Set(h.map(({i:a,j:c})=>`${a},${c}`))].join(" "))}},K=class{constructor(t,e){
this.thumbnails=t.stages.map(i=>new at(i,()=>e(i.key)));let s=this.thumbnails.map(({element:i})=>i);this.element=p("nav",
{"aria-label":"Stages"},...s)}draw(t,e){for(let s of this.thumbnails){let{element:i,stage:n}=s;n===e&&i.ariaCurrent!=="s\
tep"&&(this.element.scrollLeft=i.offsetLeft-this.element.clientWidth/2),i.ariaCurrent=n===e?"step":null,s.draw(t)}}light(t,e){
for(let s of this.thumbnails)s.light(t,e)}};function w(o,t=3,e=!1){let s=Math.abs(o);return(s===0||!e&&s>=.001&&s<1e6?`${Number(o.toPrecision(t))}`:o.toExponential(
t-1)).replace(/\.?0*e\+?/,"e").replaceAll("-","\u2212")}var me=new Intl.NumberFormat("en",{maximumSignificantDigits:12});function T(o,t,e){return Math.min(Math.max(o,t),e)}var Dt={"triangle-up":[3,0,1.4],"triangle-down":[3,.5,1.4],square:[4,.5,1.2],diamond:[4,0,1.25],pentagon:[5,0,1.12]};function N(o){
return o.map(([t,e],s)=>`${s?"L":"M"}${t.toFixed(1)} ${e.toFixed(1)}`).join("")}function ht(o,t,e,s){let i=e.toFixed(2),
n=r=>`a${i} ${i} 0 1 ${s} ${r*2*+i} 0`;return`M${(o-e).toFixed(2)} ${t.toFixed(2)}${n(1)}${n(-1)}Z`}function Ht(o){return Math.
max(.76*o,o-2)}function jt(o,t){let e=(r,h)=>[h*t*Math.sin(2*Math.PI*r),-h*t*Math.cos(2*Math.PI*r)];if(o==="star")return Array.
from({length:10},(r,h)=>e(h/10,h%2?.48:1));if(o==="cross"||o==="x"){let[r,h]=o==="x"?[.125,.03]:[0,.055];return[0,1,2,3].
flatMap(l=>[e(r+l/4-h,1.25),e(r+l/4+h,1.25),e(r+l/4+1/8,11*h)])}let[s,i,n]=Dt[o];return Array.from({length:s},(r,h)=>e((h+
i)/s,n))}function E(o,t,e,s){return o==="circle"?ht(t,e,s,1):o==="ring"?ht(t,e,s,1)+ht(t,e,Ht(s),0):`${N(jt(o,s).map(([i,
n])=>[t+i,e+n]))}Z`}var _t=7;function $(o,...t){let e=document.createElementNS("http://www.w3.org/1998/Math/MathML",o);return e.append(...t),
e}var J={};function D(o){if(o in J)return J[o];let t=p("template");return t.innerHTML=o,J[o]=t.content.querySelector("mr\
ow"),J[o]}function X(...o){let t=$("math",...o);return t.setAttribute("displaystyle","true"),t}function I(o){let t=$("mo",
o);return t.setAttribute("stretchy","false"),t}function yt(o,t=4){return Number.isNaN(o)?"undefined":Number.isFinite(o)?
w(o,t):"\u221E"}function vt(o,t=4){let[e,s]=yt(o,t).split(/e(?=−?\d)/);if(!s)return $("mn",e);let i=$("msup",$("mn","1\
0"),$("mn",s));return $("mrow",$("mn",e),I("\xD7"),i)}var H=class{constructor(t,e){this.worked=t,this.cell=e,this.inputs=
[],this.digits=4}resolve(t,e=0){let{i:s,j:i}=this.cell,n={i:s,j:i,m:e,0:0,1:1,"i-1":s-1,"i+1":s+1},[r,...h]=t.split(/\s/),
[l=0,a=0]=h.map(c=>n[c]??this.worked.value(c,0,i));return{name:r,i:l,j:a}}valueAt(t,e=0){let{name:s,i,j:n}=this.resolve(
t,e);return this.worked.value(s,i,n)}read(t,e=0){let s=this.resolve(t,e);if(!(s.name in this.worked.method.matrices))return"";
let i=[...new Set([...this.inputs,s].map(({name:r})=>r))],n=rt[i.indexOf(s.name)%rt.length];return this.inputs.push({...s,
colour:n}),n}heading(t){let{worked:e,cell:s}=this;if(t!=="i"&&t!=="j")return`${e.value(t)}`;let{rows:i,columns:n}=e.method.
matrices[s.name];return e.heading(t==="i"?i:n,s[t])}words(t){return t.replace(/\[\[(.*?)\]\]/g,(e,s)=>s.startsWith("#")?
this.heading(s.slice(1)):(this.read(s),yt(this.valueAt(s))))}fill(t,e,s=0){let i=[...t.children],n=[];for(let r=i.shift();r;r=
i.shift()){let h=r.localName==="mtext"?r.textContent??"":"",[,l,a]=h.match(/^@(sum|list)\s(.*)/)??[];if(l){let c=i.shift(),
m=this.worked.indices("points").filter(u=>this.valueAt(a,u)!==0).map(u=>[I(l==="sum"?"+":","),...this.fill(c,e,u)]);n.push(
...m.length?m.flat().slice(1):[$("mn","0")])}else if(h.startsWith("@#"))n.push($("mn",this.heading(h.slice(2))));else if(h.
startsWith("@"))n.push(this.input(h.slice(1),r,e,s));else{let c=r.cloneNode(!r.children.length);c.append(...this.fill(r,
e,s)),n.push(c)}}return n}input(t,e,s,i){let{worked:n}=this,[r,h]=[this.resolve(t,i),this.valueAt(t,i)],l=s&&r.name in n.
method.matrices,a=l?wt(n,r):[vt(h,this.digits)],c=e.parentElement?.localName==="msup",m=l?a.length>1:a[0].localName==="m\
row";(!l&&h<0||c&&m)&&(a=[I("("),...a,I(")")]);let u=$("mrow",...a),d=this.read(t,i);return d&&u.setAttribute("style",`-\
-input: ${d}`),u}};function wt(o,t){let{entry:e}=o.method.matrices[t.name];return new H(o,t).fill(D(e),!0)}function j(o,t){
let{symbol:e}=o.method.matrices[t];return X(...new H(o,{name:t,i:0,j:0}).fill(D(e),!0))}function S(o,...t){let e=p("span",
{},...t);e.textContent!==o.textContent&&o.replaceChildren(...e.childNodes)}function $t(o){return X(D(o).cloneNode(!0))}function Y(o,t){
let e=[[]];for(let s of o)e.at(-1)?.push(s),s.localName==="mo"&&/^[+,]$/.test(s.textContent??"")&&(s.setAttribute("form",
"infix"),e.push([]));return p("span",{"data-role":t},...e.map(s=>X(...s)))}function Mt(o,t){let e=new H(o,t),{formulas:s}=o.
method.matrices[t.name],i=s.find(({if_zero:l})=>!l||e.valueAt(l)===0)??s[0];e.digits=i.digits;let n=[Y(wt(o,t),"entry")];
if(i.mathml){let l=Y(e.fill(D(i.mathml),!1),"numbers");e.inputs.length<=_t&&n.push(Y(e.fill(D(i.mathml),!0),"symbols")),
n.push(l)}let r=()=>X(I("=")),h=Y([vt(o.value(t.name,t.i,t.j))],"value");for(let l of i.reads)for(let a of o.indices("po\
ints"))e.read(l,a);return{words:e.words(i.words),equation:[...n.flatMap(l=>[r(),l]).slice(1),p("span",{},r(),h)],inputs:e.
inputs}}function f(o,t={},...e){let s=document.createElementNS("http://www.w3.org/2000/svg",o);for(let[i,n]of Object.entries(t))
s.setAttribute(i,`${n}`);return s.append(...e),s}var[L,_,lt,Rt]=[100,24,9,42],R=12,Z=class{constructor({plane:t,classes:e}){this.plane=t,this.classes=e,this.segments=[],
this.places=[],this.discs=f("g");let s=Array.from({length:R+1},(r,h)=>f("path",{class:"gv-steps-edge","stroke-width":.8+
3.4*h/R,"stroke-opacity":.14+.56*h/R}));this.edges=f("g",{},...s),this.lit=f("g"),this.points=f("g"),this.value=f("g"),this.
isDirected=!1,this.key=p("small",{class:"gv-steps-key"});let[i,n]=t.map(r=>r*L+2*_);this.element=f("svg",{class:"gv-step\
s-picture",viewBox:`0 0 ${i} ${n}`,role:"group","aria-label":"The points and their graph"},...this.grid(),this.discs,this.
edges,this.lit,this.points,this.value)}toScreen([t,e]){return[_+t*L,_+(this.plane[1]-e)*L]}toData([t,e]){return[(t-_)/L,
this.plane[1]-(e-_)/L]}grid(){let[t,e]=this.toScreen([0,0]),[s,i]=this.toScreen(this.plane);return this.plane.flatMap((n,r)=>Array.
from({length:n+1},(h,l)=>{let[a,c]=this.toScreen(r?[0,l]:[l,0]),m=f("path",{d:r?`M${t} ${c}H${s}`:`M${a} ${i}V${e}`}),u=r?
{x:a-12,y:c+4}:{x:a,y:c+17};return f("g",{class:"gv-steps-grid"},m,f("text",u,`${l}`))}))}draw(t,e,s,i){for(this.places=
s.map(n=>this.toScreen(n)),this.drawDiscs(t,e.discs),this.drawEdges(t,e.edges),this.drawKey(t,e);this.points.children.length>
s.length;)this.points.lastElementChild?.remove();this.places.forEach(([n,r],h)=>{let l=t.example.labels[h],a=this.classes[l>=
0?l:t.leadingClass(e.discs,h)],c=l>=0?"star":a?.shape??"circle",m=l>=0?1.9*lt:lt,u=this.points.children[h]??this.points.
appendChild(f("g",{tabindex:0,role:"button","data-point":h})),d=l>=0?`, labelled ${a.name}`:"";u.ariaLabel=`Point ${h+1}\
 at ${s[h].join(", ")}${d}`,u.ariaPressed=`${h===i}`,u.setAttribute("transform",`translate(${n} ${r})`);let x=`${c} ${a?.
name}`,y=this.numberOffset(h);u.querySelector("text")?.setAttribute("transform",y),u.getAttribute("data-look")!==x&&(u.setAttribute(
"data-look",x),u.replaceChildren(f("circle",{r:2.3*lt}),f("path",{d:E(c,0,0,m),style:`fill: ${a?.colour??"var(--gv-neutr\
al)"}`}),f("text",{transform:y},`${h+1}`),f("text",{y:5,class:"gv-steps-sign"},l>=0?a.name:"")))})}drawKey(t,{edges:e,discs:s}){
let i=this.isDirected?" \xB7 arrows, row to column: ":" \xB7 line width: ";S(this.key,"\u2605 labelled",...e?[i,j(t,e)]:
[],...s?[" \xB7 area: ",j(t,s)]:[])}numberOffset(t){let[e,s]=this.places[t],n=this.places.map(a=>[a[0]-e,a[1]-s]).sort((a,c)=>Math.
hypot(...a)-Math.hypot(...c)).slice(1,5),r=a=>Math.max(...n.map(([c,m])=>Math.cos(Math.atan2(m,c)-a))),h=Array.from({length:12},
(a,c)=>c*Math.PI/6),[l]=h.sort((a,c)=>r(a)-r(c));return`translate(${27*Math.cos(l)} ${27*Math.sin(l)+6})`}drawDiscs(t,e){
let{values:s,largest:i}=e?t.table(e):{values:[],largest:1},n=s.flatMap((r,h)=>r.map((l,a)=>{let[c,m]=this.places[h],u=Rt*
Math.sqrt(Math.max(l,0)/i),[d,x]=r.length>1?[`M${c} ${m-u}a${u} ${u} 0 0 ${a} 0 ${2*u}Z`,this.classes[a].colour]:[E("cir\
cle",c,m,u),"var(--accent)"];return f("path",{d,class:"gv-steps-disc",style:`color: ${x}`})}));this.discs.replaceChildren(
...n)}drawEdges(t,e){this.isDirected=t.method.isDirected&&e!=="M"&&e!=="";let{values:s}=t.table(e||"d"),i=s.flatMap((h,l)=>h.
flatMap((a,c)=>a>0&&(this.isDirected||l<c)?[{i:l,j:c,value:a}]:[])),n=Math.max(...i.map(({value:h})=>h));this.segments=i.
map(({i:h,j:l})=>this.segment(h,l));let r=Array.from({length:R+1},()=>"");for(let[h,{value:l}]of i.entries()){let a=e?e===
"N"?.4:l/n:0;r[Math.round(R*a)]+=this.path(this.segments[h])}for(let[h,l]of r.entries())this.edges.children[h].setAttribute(
"d",l)}segment(t,e){let[[s,i],[n,r]]=[this.places[t],this.places[e]],h=Math.hypot(n-s,r-i),[l,a]=[(n-s)/h,(r-i)/h],[c,m]=this.
isDirected?[5.5,Math.min(15,h/3)]:[0,0];return{i:t,j:e,from:[s+m*l-c*a,i+m*a+c*l],to:[n-m*l-c*a,r-m*a+c*l]}}path({from:t,
to:e},s=this.isDirected){let i=Math.atan2(e[1]-t[1],e[0]-t[0]),n=r=>[e[0]-9*Math.cos(i+r),e[1]-9*Math.sin(i+r)];return N(
[t,e])+(s?N([n(.45),e,n(-.45)]):"")}light(t,{cell:e,inputs:s}){let i=t.pointsOf(e),n=[];for(let{name:h,i:l,j:a,colour:c}of s)
if(h==="radius"){let[m,u]=this.places[l];n.push(f("circle",{cx:m,cy:u,r:L*t.value(h,l),class:"gv-steps-guide"}))}else t.
isPairwise(h)&&l!==a&&n.push(this.litEdge(l,a,c));let r=t.value(e.name,e.i,e.j);if(this.value.replaceChildren(),i.length===
2&&e.i!==e.j){let h=this.litEdge(e.i,e.j,"currentColor");h.setAttribute("data-lit",`${e.i},${e.j}`),n.push(h);let{from:l,
to:a}=this.segment(e.i,e.j),[c,m]=[a[0]-l[0],a[1]-l[1]],u=1/Math.hypot(c,m),d={x:l[0]+c/2-32*u*m,y:l[1]+m/2+17*u*c+5};this.
value.append(f("text",{...d,class:"gv-steps-value"},w(r)))}this.lit.replaceChildren(...n);for(let[h,l]of[...this.points.
children].entries())l.toggleAttribute("data-lit",i.includes(h))}litEdge(t,e,s){let i=!this.isDirected||this.segments.some(
r=>r.i===t&&r.j===e),n=`stroke: ${s}; stroke-width: ${i?4:2}; stroke-dasharray: ${i?"none":"3 6"}`;return f("path",{d:this.
path(this.segment(t,e),i&&this.isDirected),class:"gv-steps-edge",style:n})}};var ct={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]};function Ft(o,t){let e=Math.abs(o);return Number.
isFinite(o)?e===0||t===0?`${o}`:e>=1e3||t>3&&e<1e-4?w(o,1,!0):o.toFixed(e>=10?1:t).replace("-","\u2212"):Number.isNaN(o)?
"":"\u221E"}var Q=class{constructor(t,e,s){let i=t.method.matrices[e],{rows:n,columns:r}=t.table(e);this.name=e,this.decimals=
Math.min(i.decimals,r.length>9?2:1/0);let h=Math.max(r.length>9||!this.decimals?.62:1,(this.decimals+2)/5)+(r.length<3?.25:
0);this.width=r.length*h+.5,this.height=n.length,this.cells=n.map(u=>r.map(d=>({cell:{name:e,i:u,j:d},element:p("td",{tabindex:-1,
"data-i":u,"data-j":d}),background:""})));let l=p("td",{class:"gv-steps-corner"},i.rows==="steps"?"t":"");this.rowHeadings=
n.map(u=>p("th",{scope:"row"},t.heading(i.rows,u))),this.columnHeadings=r.map(u=>p("th",{scope:"col"},t.heading(i.columns,
u)));let a=this.cells.map((u,d)=>{let y={class:d>0&&n[d]>n[d-1]+1?"gv-steps-gap":""};return p("tr",y,this.rowHeadings[d],
...u.map(({element:C})=>C))}),c=`${e}: ${i.title}`,m=p("table",{role:"grid","aria-label":c},p("tr",{},l,...this.columnHeadings),
...a);this.symbol=p("span"),this.element=p("figure",{"data-matrix":e,style:`--cell-units: ${h}; --width-units: ${this.width}`},
p("figcaption",{},this.symbol,p("small",{},i.title)),m),this.listen(m,s)}listen(t,e){this.cells.forEach((s,i)=>{s.forEach(
({cell:n,element:r},h)=>{r.addEventListener("pointermove",()=>e(n)),r.addEventListener("focus",()=>e(n,!0)),r.addEventListener(
"click",()=>e(n,!0)),r.addEventListener("keydown",l=>{let a=ct[l.key];!a||l.altKey||(l.preventDefault(),this.cells[i+a[1]]?.[h+
a[0]]?.element.focus())})})}),t.addEventListener("pointerleave",()=>e(null))}draw(t,e){let{largest:s}=t.table(this.name);
S(this.symbol,j(t,this.name));for(let i of this.cells.flat()){let{cell:n,element:r}=i,h=t.value(n.name,n.i,n.j);b(r,Ft(h,
this.decimals));let{colour:l,strength:a}=G(t,n,s),c=bt(l).replace(")",`,${a/2})`);i.background!==c&&(r.style.backgroundColor=
c),i.background=c,r.classList.toggle("gv-steps-zero",h===0),r.classList.toggle("gv-steps-larger",e&&t.leadingClass(n.name,
n.i)===n.j)}}light(t,{cell:e,inputs:s}){let i=s.filter(({name:h})=>h===this.name);this.element.style.setProperty("--inpu\
t",i[0]?.colour??"");let[n,r]=[this.cells[0][0].element,[-1,-1]];this.cells.forEach((h,l)=>{h.forEach(({cell:a,element:c},m)=>{
let u=e.name===a.name&&e.i===a.i&&e.j===a.j,d=i.some(({i:C,j:k})=>C===a.i&&k===a.j),x=t.isSameEntry(e,a),y=u?"pointed":d?
"input":x?"edge":"";c.dataset.lit!==y&&(c.dataset.lit=y),c.tabIndex===0&&(c.tabIndex=-1),u&&([n,r]=[c,[l,m]])})}),n.tabIndex=
0,[this.rowHeadings,this.columnHeadings].forEach((h,l)=>{for(let[a,c]of h.entries())c.classList.toggle("gv-steps-larger",
a===r[l])})}};var[Vt,qt,zt]=[20,12,3];function Wt([o,t],{from:e,to:s}){let[i,n]=[s[0]-e[0],s[1]-e[1]],r=((o-e[0])*i+(t-e[1])*n)/(i*i+n*
n||1),h=Math.min(Math.max(r,0),1);return Math.hypot(o-e[0]-h*i,t-e[1]-h*n)}function Ct(o,t){return o.indexOf(Math.min(t,
...o))}function Nt(o,t){let{element:e}=o,{editor:s}=t,i=null,n=({clientX:a,clientY:c})=>{let{x:m,y:u}=new DOMPoint(a,c).
matrixTransform(e.getScreenCTM()?.inverse());return[m,u]},r=([a,c])=>Ct(o.places.map(m=>Math.hypot(m[0]-a,m[1]-c)),Vt),h=(a,c)=>{
let m=r(a),u=o.segments[Ct(o.segments.map(d=>Wt(a,d)),qt)];return e.style.cursor=m>=0&&s?"grab":m>=0||u?"pointer":"",m>=
0?t.pointAtPoint(m,c):u?t.pointAtEdge(u.i,u.j,c):t.pointAtNothing(),m};e.addEventListener("pointerdown",a=>{let c=n(a),m=h(
c,!0);m<0||!s||a.button||(i={i:m,start:c,origin:o.places[m],hasMoved:!1},e.setPointerCapture(a.pointerId))}),e.addEventListener(
"touchstart",a=>i&&a.preventDefault(),{passive:!1}),e.addEventListener("pointermove",a=>{let c=n(a);if(!i)return void h(
c,!1);let[m,u]=[c[0]-i.start[0],c[1]-i.start[1]];i.hasMoved||=Math.hypot(m,u)>zt,i.hasMoved&&s?.move(i.i,o.toData([i.origin[0]+
m,i.origin[1]+u]),!0)}),e.addEventListener("lostpointercapture",({target:a})=>{a===e&&(i?.hasMoved&&s?.endDrag(),i=null)}),
e.addEventListener("pointerleave",()=>t.pointAtNothing()),e.addEventListener("dblclick",a=>{r(n(a))<0&&s?.add(o.toData(n(
a)))});let l=({target:a})=>[...o.points.children].indexOf(a);o.points.addEventListener("focusin",a=>{!i&&l(a)>=0&&t.pointAtPoint(
l(a),!0)}),e.addEventListener("keydown",a=>{let[c,m]=[l(a),ct[a.key]],u={"+":0,"=":0,"-":1,0:-1}[a.key];if(!(c<0||!s||a.
ctrlKey||a.metaKey||a.altKey)){if(m){let[d,x]=s.example.points[c];s.move(c,[d+m[0]/10,x-m[1]/10],!1)}else if(u!==void 0)
s.label(c,u);else if(a.key==="Delete"||a.key==="Backspace")s.remove(c);else return;a.preventDefault()}})}var At=.1,tt=class{constructor(t){this.page=t,this.name=p("b"),this.labelButtons=[0,1,-1].map(e=>{let s=t.description.classes[e]?.
name,i=s?`Give the point the label ${s}`:"Take the point\u2019s label away";return{label:e,element:g(s??"No label",i,()=>this.
label(t.selected,e))}}),this.element=p("div",{class:"gv-steps-buttons"},this.name,...this.labelButtons.map(({element:e})=>e),
g("Remove","Remove the point (Delete)",()=>this.remove(t.selected)),g("Add point","Or double-click in the picture",()=>this.
add(this.emptiestPlace())))}get example(){return this.page.example}refresh(){b(this.name,`Point ${this.page.selected+1}`);
for(let{label:t,element:e}of this.labelButtons)A(e,this.example.labels[this.page.selected]===t)}rounded(t){let{plane:e}=this.
page.description;return t.map((s,i)=>Math.round(100*T(s,0,e[i]))/100)}clearance([t,e],s=-1){let i=this.example.points.filter(
(n,r)=>r!==s);return Math.min(...i.map(n=>Math.hypot(n[0]-t,n[1]-e)))}emptiestPlace(){let[t,e]=this.page.description.plane,
s=[];for(let i=.5;i<t;i+=.3)for(let n=.4;n<e-.3;n+=.3)s.push([i,n]);return s.sort((i,n)=>this.clearance(n)-this.clearance(
i))[0]}move(t,e,s){let i=this.rounded(e);this.clearance(i,t)<At-1e-9||this.page.change({points:this.example.points.with(
t,i)},s)}endDrag(){this.page.change({})}add(t){let{points:e,labels:s}=this.example,[i,n]=[this.rounded(t),this.page.description.
pointCounts[1]];if(e.length>=n)return this.page.notify(`The page has room for ${n} points.`);this.clearance(i)<At||(this.
page.selected=e.length,this.page.change({points:[...e,i],labels:[...s,-1]}))}remove(t){let{points:e,labels:s}=this.example,
[i]=this.page.description.pointCounts;if(e.length<=i)return this.page.notify(`The example needs at least ${i} points.`);
this.apply({points:e.toSpliced(t,1),labels:s.toSpliced(t,1)},t)}label(t,e){this.apply({labels:this.example.labels.with(t,
e)},t)}apply(t,e){let s=this.page.description.classes.find((i,n)=>!t.labels.includes(n));if(!s)return this.page.change(t);
this.page.notify(`Point ${e+1} has the only label ${s.name}. Give that label to another point first.`)}};function pt(o,t){if(o===t)return!0;if(!o||!t||typeof o!="object"||typeof t!="object")return!1;if(ArrayBuffer.isView(o))return ArrayBuffer.
isView(t)&&o.buffer===t.buffer;let[e,s]=[Object.values(o),Object.values(t)];return e.length===s.length&&e.every((i,n)=>pt(
i,s[n]))}function ut({stops:o,autoValue:t},e){if(o.includes(e))return o.indexOf(e);let s=e==="auto"?t:e;if(s===null)return o.length>>
1;let i=o.map(n=>Math.abs((n==="auto"?t??1/0:n)-s));return i.indexOf(Math.min(...i))}function Et(o,t){let e=o.trim().toLowerCase().
replace("\u2212","-").replace(",",".");return t&&(e===""||e==="auto")?"auto":e&&Number.isFinite(Number(e))?Number(e):null}
var et=class{constructor(t,e){this.spec=t,this.onChange=e,this.value=t.value,this.dragging=!1,this.shown=[],this.previewing=
!1,this.input=p("input",{type:"range",min:1,step:1,"aria-label":`${t.symbol}, ${t.title}`,"aria-description":t.help}),this.
field=p("input",{type:"text",class:"gv-value",inputmode:"decimal",autocomplete:"off","aria-label":`Value of ${t.symbol}`,
title:`Type a value of ${t.symbol}`}),this.isAuto=p("span",{},"(auto)"),this.auto=g("auto",`Let ${t.symbol} be chosen fr\
om the data`,()=>this.choose("auto")),this.title=p("span",{class:"gv-slider-name"});let s=p("span",{class:"gv-readout"},
"=",this.field,this.isAuto);this.element=p("div",{class:"gv-slider",title:t.help},p("div",{},p("var",{},t.symbol),s,this.
title,this.auto),this.input,ft(t.equation??"")),this.listenToRange(),this.listenToField(),this.refresh(t)}listenToRange(){
let{input:t}=this,e=()=>this.spec.stops[t.valueAsNumber-1];t.addEventListener("input",()=>this.choose(e(),this.dragging)),
t.addEventListener("change",()=>this.choose(e())),t.addEventListener("pointerdown",()=>{this.dragging=!0});for(let s of[
"pointerup","pointercancel","blur"])t.addEventListener(s,()=>{this.dragging=!1,this.previewing&&this.choose(e())})}listenToField(){
let{field:t}=this;t.addEventListener("focus",()=>t.select()),t.addEventListener("input",()=>{t.setCustomValidity(""),t.style.
width=`${Math.max(t.value.length,4)+.6}ch`}),t.addEventListener("change",()=>{let e=Et(t.value,this.spec.hasAuto);e!==null&&
this.choose(e)}),t.addEventListener("keydown",({key:e})=>{if(e==="Escape")t.value=this.digits;else if(e!=="Enter")return;
let s=Et(t.value,this.spec.hasAuto)!==null;t.setCustomValidity(s?"":`${this.spec.symbol} must be a number.`),t.reportValidity()&&
t.blur()}),t.addEventListener("blur",()=>{t.setCustomValidity(""),this.show(this.value)})}get digits(){return this.value!==
"auto"?w(this.value,8):this.spec.autoValue===null?"auto":w(this.spec.autoValue)}choose(t,e=!1){let s=t!==this.value||e!==
this.previewing;this.previewing=e,this.show(t),s&&this.onChange(t,e)}show(t){this.value=t;let{spec:e,field:s,input:i,digits:n}=this;
this.isAuto.hidden=t!=="auto"||n==="auto",this.auto.hidden=!e.hasAuto||t==="auto",i.ariaValueText=this.isAuto.hidden?n:`${n}\
 (auto)`,this.dragging||(i.max=`${e.stops.length}`,i.valueAsNumber=1+ut(e,t)),document.activeElement!==s&&(s.value=n,s.style.
width=`${n.length+.6}ch`)}refresh(t){this.spec=t;let e=t.used===!1;this.element.classList.toggle("gv-unused",e),b(this.title,
e?`${t.title} (unused)`:t.title);let s=[t.value,t.stops,t.autoValue];!this.dragging&&!(t.value===this.value&&pt(s,this.shown))&&
this.show(t.value),this.shown=this.dragging?[]:s}};var Bt=600,st=class{constructor(t){this.page=t,this.timer=0,this.sliders=t.description.sliders.map(s=>new et(this.specOf(
s),(i,n)=>this.set(s,i,n)));let e=this.sliders.map(({element:s})=>s);this.play=g("Play","Play or pause the steps (Space)",
()=>this.togglePlay()),this.step=p("div",{class:"gv-steps-step"},this.play,...e.splice(-1)),this.element=p("div",{class:"\
gv-sliders"},...e)}specOf(t){let{example:e,description:s}=this.page,{name:i,stops:n,title:r}=t,h=e.points.length-1;return{
...t,help:r,value:i==="k"?Math.min(Number(e.k),h):e[i],stops:i==="k"?n.slice(0,h):n,hasAuto:i==="r",autoValue:null,used:i===
"t"||s.methods[e.method].sliders.includes(i)}}set(t,e,s){let i=this.specOf(t),{stops:n,name:r,symbol:h}=i,l=e;e!=="auto"&&
(l=this.page.description.isPrecomputed||r==="k"||r==="t"?n[ut(i,e)]:T(e,Number(n[0]),Number(n.at(-1)))),this.page.change(
{[r]:l},s),l!==e&&this.page.notify(`The nearest value that ${h} can take here is ${l}.`)}togglePlay(){if(this.timer)return this.
pause();let{page:t}=this,{stops:e}=t.description.sliders[this.sliders.length-1];t.example.t===e.at(-1)&&t.change({t:e[0]},
!0),b(this.play,"Pause"),this.timer=setInterval(()=>{let s=e.find(i=>i>t.example.t);s&&t.root.isConnected?t.change({t:s},
!0):this.pause()},Bt)}pause(){clearInterval(this.timer),this.timer=0,b(this.play,"Play"),this.page.root.isConnected&&this.
page.change({})}refresh(){let{description:t,stage:e}=this.page;for(let[s,i]of this.sliders.entries())i.refresh(this.specOf(
t.sliders[s]));this.step.hidden=!e.iterates,this.timer&&!e.iterates&&this.pause()}};var[M,O,F,v]=[46,288,14,214];function P(o,t,e,s="middle",i=""){return f("text",{x:o,y:t,"text-anchor":s,style:i&&`fill: ${i}`},
e)}function St(o,t,e,s){let i=N([[M,F],[M,v],[O,v]]),n=f("svg",{viewBox:"0 0 300 252",role:"img","aria-label":o},f("path",
{d:i,class:"gv-steps-axis"}),P(M-5,v+4,"0","end"),P(M-5,F+4,w(e,2),"end"),P((M+O)/2,248,t),...s);return[p("figcaption",{},
p("small",{},o)),n]}function Ut(o,t){let e=Object.keys(o.numbers.L).map(Number),s=e.length-1,i=Math.max(1e-300,...e.flatMap(
a=>[0,1].map(c=>o.value("L",a,c)))),n=a=>M+(O-M)*a/s,r=(a,c)=>[n(a),v-(v-F)*o.value("L",a,c)/i],h=o.classes.flatMap(({name:a,
colour:c,shape:m},u)=>{let d=o.value("stop",0,u),[x,y]=r(d,u),C=v-34+20*u;return[f("path",{d:N(e.map(k=>r(k,u))),class:"\
gv-steps-curve",stroke:c,"stroke-dasharray":u?"6 3":"none"}),f("path",{d:E(m,x,y,5.5)+E(m,O-6,C-4,5),fill:c}),P(O-17,C,`\
L${a} stops at t = ${d}`,"end",c)]});o.method.matrices[t.name].rows==="steps"&&h.unshift(f("path",{d:`M${n(t.i)} ${F}V${v}`,
class:"gv-steps-guide"}));let l=[0,s>>1,s].map(a=>P(n(a),v+16,`${a}`));return St("L at each step","step t",i,[...l,...h])}
function Gt(o,t){let e=o.indices("points"),s=l=>[0,1].map(a=>o.value("mixture",l,a)),i=Math.max(...e.flatMap(l=>[o.value(
"density",l),s(l)[0]+s(l)[1]])),[n,r]=[(O-M)/e.length,(v-F)/i],h=e.flatMap(l=>{let a=M+n*(l+.5),[c,m]=s(l).map(y=>y*r),u=o.
pointsOf(t).includes(l)?1:.6,d=(y,C,k)=>f("rect",{x:a-.32*n,y:C,width:.64*n,height:k,opacity:u,fill:o.classes[y].colour}),
x=`M${a-.44*n} ${v-o.value("density",l)*r}h${.88*n}`;return[d(0,v-c,c),d(1,v-c-m,m),f("path",{d:x,class:"gv-steps-curve",
stroke:"currentColor"}),P(a,v+16,`${l+1}`)]});return St("the fitted mixture (bars) and the degrees (lines)","point",i,h)}
var Lt={curves:Ut,mixture:Gt};var[Kt,Jt]=[.45,7],it=class{constructor(t){this.pointAt=t,this.tables=[],this.layout="",this.heading=p("header",{"aria-l\
ive":"polite"}),this.matrices=p("div",{class:"gv-steps-matrices"}),this.chart=p("figure",{class:"gv-steps-chart"}),this.
words=p("p"),this.equation=p("div",{class:"gv-steps-equation"}),this.worked=p("div",{class:"gv-steps-worked",role:"statu\
s"},this.words,this.equation)}draw(t,e){let s=e.shown.split(" ").map(r=>r.split("/")),i=s.flat().map(r=>{let{rows:h,columns:l}=t.
table(r);return[h,l]}),n=JSON.stringify([e.equation,i]);n!==this.layout&&this.build(t,e,s),this.layout=n;for(let r of this.
tables)r.draw(t,r.name===e.discs)}build(t,e,s){let i=t.method.stages.indexOf(e)+1;this.heading.replaceChildren(p("div",{},
p("h2",{},`${i}. ${e.title}`),p("p",{},e.sentence)),p("div",{class:"gv-steps-printed"},$t(e.equation),p("small",{},e.source)));
let n=s.map(l=>l.map(a=>new Q(t,a,this.pointAt)));this.tables=n.flat();for(let{name:l,element:a}of this.tables)a.classList.
toggle("gv-steps-result",l===e.result);let r=n.map(l=>Math.max(...l.map(({width:a})=>a)));e.chart&&r.push(Jt);let{style:h}=this.
matrices;h.setProperty("--total-units",`${r.reduce((l,a)=>l+a+Kt,0)}`),h.setProperty("--widest-units",`${Math.max(...r)}`),
h.setProperty("--rows",`${Math.max(...this.tables.map(({height:l})=>l))}`),this.matrices.replaceChildren(...n.map(l=>p("\
div",{},...l.map(({element:a})=>a))),...e.chart?[this.chart]:[])}light(t,e,s){let{words:i,equation:n,inputs:r}=Mt(t,s);b(
this.words,i),S(this.equation,...n),this.equation.style.setProperty("--letters",`${this.equation.textContent?.length}`);
for(let h of this.tables)h.light(t,{cell:s,inputs:r});return e.chart&&this.chart.replaceChildren(...Lt[e.chart](t,s)),{cell:s,
inputs:r}}};var V=class{constructor(t,e,s){this.classes=t.classes,this.example=e,this.numbers=s,this.method=t.methods[e.method]}value(t,e=0,s=0){
return Number(this.numbers[t][e]?.[s])}indices(t){if(t==="steps"||t==="labelled")return this.numbers[t][0].map(Number);let e=t===
"points"?this.example.points.length:t==="single"?1:2;return Array.from({length:e},(s,i)=>i)}heading(t,e){return t==="cla\
sses"?this.classes[e].name:t==="coordinates"?"xy"[e]:t==="single"?"":`${t==="steps"?e:e+1}`}table(t){let e=this.method.matrices[t],
[s,i]=[this.indices(e.rows),this.indices(e.columns)],n=s.map(h=>i.map(l=>this.value(t,h,l))),r=Math.max(1e-300,...n.flat().
filter(Number.isFinite).map(Math.abs));return{rows:s,columns:i,values:n,largest:r}}isPairwise(t){return this.method.matrices[t]?.
columns==="points"}has({name:t,i:e,j:s}){let i=this.method.matrices[t];return!!i&&this.indices(i.rows).includes(e)&&this.
indices(i.columns).includes(s)}pointsOf({name:t,i:e,j:s}){let{rows:i,columns:n}=this.method.matrices[t],r=h=>h==="points"||
h==="labelled";return[...r(i)?[e]:[],...r(n)?[s]:[]]}isSameEntry(t,{name:e,i:s,j:i}){let n=s===t.i&&i===t.j;return!this.
isPairwise(t.name)||!this.isPairwise(e)?n&&e===t.name:n||!this.method.isDirected&&s===t.j&&i===t.i}leadingClass(t,e){if(this.
method.matrices[t]?.columns!=="classes")return-1;let[s,i]=[0,1].map(n=>this.value(t,e,n));return s===i?-1:+(i>s)}};var Ot="Point at a number or an edge, and click to follow it.",nt=class{constructor(t,e,s,i,n){this.description=e,this.onChange=
n,this.example=s,this.worked=new V(e,s,i),this.chosen=new W,this.selected=Math.min(this.chosen.point,s.points.length-1),
this.frame=0,this.drawn=void 0,this.root=p("div",{class:"gv-player gv-steps","data-testid":"gsvis-steps"}),this.presenter=
new z(this.root,()=>this.redraw()),this.picture=new Z(e),this.editor=e.isPrecomputed?null:new tt(this),this.settings=new st(
this),this.view=new it((r,h)=>this.pointAt(r,h)),this.hint=p("small",{role:"status",class:"gv-steps-hint"}),this.back=g(
"Back","The previous stage (Page Up)",()=>this.turn(-1)),this.next=g("Next","The next stage (Page Down)",()=>this.turn(1)),
this.methods=Object.entries(e.methods).map(([r,h])=>({key:r,element:g(h.title,`Work through ${h.title}`,()=>this.change(
{method:r,stage:""})),overview:new K(h,l=>this.change({stage:l}))})),this.build(),this.listen(),t.append(this.root),this.
notify(""),this.draw()}build(){let{view:t,settings:e,description:s}=this,i=new B(()=>{let{name:h}=this.chosen.in(this.worked,
this.stage);return{...this.worked.method.matrices[h],...this.worked.table(h)}}),n=g("Reset","Go back to the first points\
 and settings",()=>{let{method:h,stage:l}=this.example;this.change({...s.start,method:h,stage:l})}),r=(h,...l)=>p("div",
{class:`gv-steps-${h}`},...l);this.next.classList.add("gv-steps-next"),this.root.append(r("side",r("methods",...this.methods.
map(({element:h})=>h)),r("plane",this.picture.element),this.picture.key,...this.editor?[this.editor.element]:[],this.hint,
e.element,r("footer",n,i.element,this.presenter.button)),r("main",r("stages",this.back,...this.methods.map(({overview:h})=>h.
element),this.next),t.heading,t.matrices,e.step,t.worked))}listen(){Nt(this.picture,{editor:this.editor,pointAtNothing:()=>this.
pointAt(null),pointAtPoint:(s,i)=>{i&&(this.selected=s),this.pointAt(this.chosen.about(this.worked,this.stage,s),i)},pointAtEdge:(s,i,n)=>{
let{result:r,edges:h}=this.stage;this.pointAt({name:this.worked.isPairwise(r)?r:h||"d",i:s,j:i},n)}});let t=new AbortController,
{signal:e}=t;addEventListener("keydown",s=>this.root.isConnected?this.press(s):t.abort(),{signal:e}),addEventListener("p\
ointerdown",({target:s})=>{for(let i of this.root.querySelectorAll("details[open]"))i.toggleAttribute("open",s instanceof
Node&&i.contains(s))},{signal:e})}press(t){if(t.defaultPrevented||t.ctrlKey||t.metaKey||t.altKey)return;let e=t.target,s=e.
matches("textarea, input[type=text]"),i=s||e.matches("input"),n=!s&&this.stage.iterates&&(()=>this.settings.togglePlay()),
h={pageup:()=>this.turn(-1),pagedown:()=>this.turn(1),arrowleft:!i&&(()=>this.turn(-1)),arrowright:!i&&(()=>this.turn(1)),
" ":!e.matches("button, summary")&&n,b:n,".":n,f:!s&&(()=>this.presenter.set(!this.presenter.on)),escape:this.presenter.
on&&(()=>this.presenter.set(!1))}[t.key?.toLowerCase()];h&&(t.preventDefault(),h())}get stage(){let{stages:t}=this.worked.
method,{stage:e}=this.example.method===this.worked.example.method?this.example:this.worked.example;return t.find(({key:s})=>s===
e)??t[0]}turn(t){let{stages:e}=this.description.methods[this.example.method],s=Math.max(e.findIndex(({key:i})=>i===this.
example.stage),0);e[s+t]&&this.change({stage:e[s+t].key})}change(t,e=!1){this.setExample({...this.example,...t}),this.onChange(
this.example,e)}setExample(t){(t.stage!==this.example.stage||t.method!==this.example.method)&&(this.chosen.kept=this.chosen.
hovered=null),this.example=t,this.selected=Math.min(this.selected,t.points.length-1),this.notify(""),this.redraw()}show(t,e){
this.worked=new V(this.description,t,e),this.redraw()}pointAt(t,e=!1){!e&&JSON.stringify(t)===JSON.stringify(this.chosen.
hovered)||(t&&e?this.chosen.keep(this.worked,t):this.chosen.hovered=t,this.redraw())}notify(t){b(this.hint,t||(this.editor?
`Drag the points. ${Ot}`:Ot)),this.hint.classList.toggle("gv-steps-notice",!!t)}redraw(){this.root.dataset.busy="true",this.
frame||=requestAnimationFrame(()=>this.draw())}draw(){let{worked:t,stage:e,example:s,root:i}=this;this.frame=0;let n=s.points.
length===t.example.points.length;this.picture.draw(t,e,(n?s:t.example).points,this.selected),this.editor?.refresh(),this.
settings.refresh(),(this.drawn?.worked!==t||this.drawn.stage!==e)&&this.drawNumbers();let r=this.view.light(t,e,this.chosen.
in(t,e));this.picture.light(t,r);for(let{overview:h}of this.methods)h.element.hidden||h.light(t,r);i.dataset.stage=e.key,
i.dataset.busy=`${!ot(s,t.example)}`}drawNumbers(){let{worked:t,stage:e}=this;this.drawn={worked:t,stage:e},this.view.draw(
t,e),this.back.disabled=e===t.method.stages[0],this.next.disabled=e===t.method.stages.at(-1);for(let{key:s,element:i,overview:n}of this.
methods)n.element.hidden=s!==t.example.method,A(i,!n.element.hidden),n.element.hidden||n.draw(t,e)}};function ot(o,t){return Object.
keys(o).every(s=>s==="stage"||`${o[s]}`==`${t[s]}`)}function Yt({parentElement:o,data:t,setTriggerValue:e}){o.client?.page.root.isConnected||(o.client=new mt(o,t)),o.client.
trigger=e,o.client.update(t)}var mt=class{constructor(t,{description:e,example:s,numbers:i}){this.linksOpened=-1,this.isWaiting=
!1,this.connection=void 0,this.trigger=()=>{},this.page=new nt(t,e,s,i,(n,r)=>{this.ask(),r||this.report()})}update({token:t,
linksOpened:e,problem:s,example:i,numbers:n}){let{page:r}=this;this.connection&&t!==this.connection.token?this.report():
e!==this.linksOpened&&(r.setExample(i),r.notify(s)),this.linksOpened=e,ot(i,r.example)&&r.show(i,n),t!==this.connection?.
token&&this.connect(t)}connect(t){let e=()=>{this.isWaiting=!1,this.ask()};this.connection?.close(),this.connection=new q(
t,{onOpen:e,onMessage:s=>{let{example:i,numbers:n}=JSON.parse(`${s}`);this.page.show(i,n),e()},onUnavailable:()=>this.report(),
isNeeded:()=>this.page.root.isConnected})}ask(){let{example:t,worked:e}=this.page;!this.isWaiting&&!ot(t,e.example)&&(this.
isWaiting=this.connection?.send(t)??!1)}report(){this.trigger("message",{example:this.page.example,time:Date.now()})}};export{Yt as default};
