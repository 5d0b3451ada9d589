function _t(n){let t=document.getElementById(n)?.textContent;if(t)return ce(new Response(Uint8Array.from(atob(t),e=>e.charCodeAt(
0))))}function ce(n){if(!n.ok)throw new Error(`The host answered ${n.status}.`);return new Response(n.body?.pipeThrough(
new DecompressionStream("deflate")))}function c(n,t={},...e){let s=document.createElement(n);for(let[i,o]of Object.entries(t))s.setAttribute(i,`${o}`);return s.
append(...e),s}function m(n,t,e){let s=c("button",{type:"button",title:t},n);return typeof n!="string"&&s.setAttribute("\
aria-label",t),s.addEventListener("click",i=>{i.detail&&s.blur(),e()}),s}function b(n,t){n.ariaPressed!==`${t}`&&(n.ariaPressed=
`${t}`)}function g(n,t){n.textContent!==t&&(n.textContent=t)}function W(n,...t){let e=c("details",{class:"gv-menu"},c("s\
ummary",{},n),c("div",{},...t));return e.addEventListener("keydown",s=>{s.key==="Escape"&&(e.open=!1)}),e}function V(n){let t=n.split(/_\{(.*?)\}/).map((e,s)=>s%2?c("sub",{},e):e);return c("span",{class:"gv-formula"},...t)}function L(n,t){
let e=n.getContext("2d",t);if(!e||!("fillRect"in e))throw new Error("The browser gave no 2-D canvas.");return e}function x(n,t,e){return Math.min(Math.max(n,t),e)}var ue={"triangle-up":[3,0,1.4],"triangle-down":[3,.5,1.4],square:[4,.5,1.2],diamond:[4,0,1.25],pentagon:[5,0,1.12]};function M(n){
return n.map(([t,e],s)=>`${s?"L":"M"}${t.toFixed(1)} ${e.toFixed(1)}`).join("")}function $t(n,t,e,s){let i=e.toFixed(2),
o=l=>`a${i} ${i} 0 1 ${s} ${l*2*+i} 0`;return`M${(n-e).toFixed(2)} ${t.toFixed(2)}${o(1)}${o(-1)}Z`}function pe(n){return Math.
max(.76*n,n-2)}function de(n,t){let e=(l,r)=>[r*t*Math.sin(2*Math.PI*l),-r*t*Math.cos(2*Math.PI*l)];if(n==="star")return Array.
from({length:10},(l,r)=>e(r/10,r%2?.48:1));if(n==="cross"||n==="x"){let[l,r]=n==="x"?[.125,.03]:[0,.055];return[0,1,2,3].
flatMap(h=>[e(l+h/4-r,1.25),e(l+h/4+r,1.25),e(l+h/4+1/8,11*r)])}let[s,i,o]=ue[n];return Array.from({length:s},(l,r)=>e((r+
i)/s,o))}function E(n,t,e,s){return n==="circle"?$t(t,e,s,1):n==="ring"?$t(t,e,s,1)+$t(t,e,pe(s),0):`${M(de(n,s).map(([i,
o])=>[t+i,e+o]))}Z`}function w(n,t=3,e=!1){let s=Math.abs(n);return(s===0||!e&&s>=.001&&s<1e6?`${Number(n.toPrecision(t))}`:n.toExponential(
t-1)).replace(/\.?0*e\+?/,"e").replaceAll("-","\u2212")}var rs=new Intl.NumberFormat("en",{maximumSignificantDigits:12});function z(n){return`rgb(${n&255},${n>>8&255},${n>>16&255})`}function Ct(n,t,e){let s=256-e,i=Math.imul(n&16711935,s)+Math.
imul(t&16711935,e)>>>8,o=(n&65280)*s+(t&65280)*e>>>8;return i&16711935|o&65280}function $(n,t,e){return Ct(n,t,Math.round(
256*e))}function P(n){let[t,e,s]=n.startsWith("#")?(n.match(/\w\w/g)??[]).map(i=>Number.parseInt(i,16)):(n.match(/[\d.]+/g)??[]).
map(Number);return t|e<<8|s<<16}var Lt=["#5a3d9e","#3868a8","#21918c","#55b85c","#d9c520"].map(P),Bt=Uint32Array.from({length:256},(n,t)=>{let e=t/256*(Lt.
length-1);return $(Lt[Math.floor(e)],Lt[Math.floor(e)+1],e%1)});function D(n,t){if(n===t)return!0;if(!n||!t||typeof n!="object"||typeof t!="object")return!1;if(ArrayBuffer.isView(n))return ArrayBuffer.
isView(t)&&n.buffer===t.buffer;let[e,s]=[Object.values(n),Object.values(t)];return e.length===s.length&&e.every((i,o)=>D(
i,s[o]))}var we=["edges-e","edges-g","edges-s","crossing"],be=["edges","direction",...we];var Y=class{constructor(t,e){this.root=t,this.onChange=e,this.on=!1,this.button=m("Present","Full screen, with large typ\
e (F)",()=>this.set(!this.on)),t.addEventListener("fullscreenchange",()=>document.fullscreenElement||this.set(!1))}set(t){
t!==this.on&&(this.on=t,this.root.classList.toggle("gv-presenting",t),b(this.button,t),t?this.root.requestFullscreen?.().
catch(()=>{}):document.fullscreenElement&&document.exitFullscreen(),this.onChange())}};function ut({stops:n,autoValue:t},e){if(n.includes(e))return n.indexOf(e);let s=e==="auto"?t:e;if(s===null)return n.length>>
1;let i=n.map(o=>Math.abs((o==="auto"?t??1/0:o)-s));return i.indexOf(Math.min(...i))}function Gt(n,t){let e=n.trim().toLowerCase().
replace("\u2212","-").replace(",",".");return t&&(e===""||e==="auto")?"auto":e&&Number.isFinite(Number(e))?Number(e):null}
var Q=class{constructor(t,e){this.spec=t,this.onChange=e,this.value=t.value,this.dragging=!1,this.shown=[],this.previewing=
!1,this.input=c("input",{type:"range",min:1,step:1,"aria-label":`${t.symbol}, ${t.title}`,"aria-description":t.help}),this.
field=c("input",{type:"text",class:"gv-value",inputmode:"decimal",autocomplete:"off","aria-label":`Value of ${t.symbol}`,
title:`Type a value of ${t.symbol}`}),this.isAuto=c("span",{},"(auto)"),this.auto=m("auto",`Let ${t.symbol} be chosen fr\
om the data`,()=>this.choose("auto")),this.title=c("span",{class:"gv-slider-name"});let s=c("span",{class:"gv-readout"},
"=",this.field,this.isAuto);this.element=c("div",{class:"gv-slider",title:t.help},c("div",{},c("var",{},t.symbol),s,this.
title,this.auto),this.input,V(t.equation??"")),this.listenToRange(),this.listenToField(),this.refresh(t)}listenToRange(){
let{input:t}=this,e=()=>this.spec.stops[t.valueAsNumber-1];t.addEventListener("input",()=>this.choose(e(),this.dragging)),
t.addEventListener("change",()=>this.choose(e())),t.addEventListener("pointerdown",()=>{this.dragging=!0});for(let s of[
"pointerup","pointercancel","blur"])t.addEventListener(s,()=>{this.dragging=!1,this.previewing&&this.choose(e())})}listenToField(){
let{field:t}=this;t.addEventListener("focus",()=>t.select()),t.addEventListener("input",()=>{t.setCustomValidity(""),t.style.
width=`${Math.max(t.value.length,4)+.6}ch`}),t.addEventListener("change",()=>{let e=Gt(t.value,this.spec.hasAuto);e!==null&&
this.choose(e)}),t.addEventListener("keydown",({key:e})=>{if(e==="Escape")t.value=this.digits;else if(e!=="Enter")return;
let s=Gt(t.value,this.spec.hasAuto)!==null;t.setCustomValidity(s?"":`${this.spec.symbol} must be a number.`),t.reportValidity()&&
t.blur()}),t.addEventListener("blur",()=>{t.setCustomValidity(""),this.show(this.value)})}get digits(){return this.value!==
"auto"?w(this.value,8):this.spec.autoValue===null?"auto":w(this.spec.autoValue)}choose(t,e=!1){let s=t!==this.value||e!==
this.previewing;this.previewing=e,this.show(t),s&&this.onChange(t,e)}show(t){this.value=t;let{spec:e,field:s,input:i,digits:o}=this;
this.isAuto.hidden=t!=="auto"||o==="auto",this.auto.hidden=!e.hasAuto||t==="auto",i.ariaValueText=this.isAuto.hidden?o:`${o}\
 (auto)`,this.dragging||(i.max=`${e.stops.length}`,i.valueAsNumber=1+ut(e,t)),document.activeElement!==s&&(s.value=o,s.style.
width=`${o.length+.6}ch`)}refresh(t){this.spec=t;let e=t.used===!1;this.element.classList.toggle("gv-unused",e),g(this.title,
e?`${t.title} (unused)`:t.title);let s=[t.value,t.stops,t.autoValue];!this.dragging&&!(t.value===this.value&&D(s,this.shown))&&
this.show(t.value),this.shown=this.dragging?[]:s}};var[Dr,Rr]=["#9048c0","#1a9850"].map(P);async function qt(){return _t("index")?.json()}var ke=/^(embed|utm_\w+|\w*clid|mc_[ce]id)$/;function Ut(n,{start:t,stops:e}){let s={...t},i=null,o=[];for(let[r,h]of n){
let a=h.trim().toLowerCase(),u=a==="auto"?a:Number(a||Number.NaN);r==="layers"?i=a==="none"?[]:a.split("_"):Object.hasOwn(
e,r)?(s[r]=Me(e[r],u)??t[r],s[r]!==u&&o.push(`It has no run with ${r} = ${h.slice(0,20)}, so it shows ${s[r]}.`)):ke.test(
r)||o.push(`It cannot change ${r.slice(0,20)}.`)}let l=o.length?["This site was computed beforehand.",...o].join(" "):"";
return{positions:s,layers:i,note:l}}function Me(n,t){return n.includes(t)?t:t==="auto"||!Number.isFinite(t)?void 0:n.filter(
s=>s!=="auto").sort((s,i)=>Math.abs(s-t)-Math.abs(i-t))[0]}var pt=class{constructor(){this.hovered=null,this.kept=null,this.point=2,this.partner=3,this.class=0}in(t,e){return[this.
hovered,this.kept].find(s=>s&&t.has(s))??this.followed(t,e)}keep(t,e){[this.kept,this.hovered]=[e,null];let{rows:s,columns:i}=t.
method.matrices[e.name];s==="points"&&(this.point=e.i),i==="points"&&(this.partner=e.j),i==="classes"&&(this.class=e.j)}followed(t,{
result:e},s=this.point,i=this.partner){let o=t.example.points.length-1,{rows:l,columns:r}=t.method.matrices[e],h=r==="po\
ints"?Math.min(i,o):r==="classes"?this.class:0,a=l==="points"?Math.min(s,o):l==="steps"?t.value("stop",0,h):0;return{name:e,
i:a,j:h}}about(t,e,s){let i=this.kept&&t.has(this.kept)?this.kept:this.followed(t,e);if(t.pointsOf(i).includes(s))return i;
let o=t.indices("points").sort((l,r)=>t.value("d",s,l)-t.value("d",s,r));return this.followed(t,e,s,o[1])}};function Se(n,t){let e=i=>Number.isFinite(i)?i===0||Math.abs(i)>=10**-t?i.toFixed(i&&t):i.toExponential(1).replace(/e(.*)/,
" \\times 10^{$1}"):Number.isNaN(i)?"":"\\infty",s=n.map(i=>`  ${i.map(e).join(" & ")}`).join(` \\\\
`);return`\\left[\\begin{array}{${"r".repeat(n[0].length)}}
${s}
\\end{array}\\right]`}function Ae(n){let t=s=>Number.isFinite(s)?`${s}`:Number.isNaN(s)?"np.nan":"np.inf",e=s=>`[${s.map(
t).join(", ")}]`;return n.length===1||n[0].length===1?`np.array(${e(n.flat())})`:`np.array([
${n.map(s=>`    ${e(s)},
`).join("")}])`}var dt=class{constructor(t){let e=c("textarea",{readonly:"",rows:5,wrap:"off","aria-label":"Copied text"}),
s=c("small",{role:"status"}),i=(l,r)=>m(l,`Copy ${l}`,()=>{e.value=r(),e.select(),g(s,document.execCommand("copy")?"Copi\
ed.":"Press Ctrl+C to copy.")}),o=c("div",{class:"gv-steps-buttons"},i("LaTeX",()=>Se(t().values,t().decimals)),i("NumPy",
()=>Ae(t().values)),i("Link",()=>location.href));this.element=W("Copy",o,s,e),this.element.addEventListener("toggle",()=>{
e.value="",g(s,`The matrix of the chosen cell: ${t().title}.`)})}};var Ee=P("#6c71dc"),$e=P("#c8402f"),Nt=["#00a37a","#cc4fa0","#b08d00","#97694a","#7f8a9c"],Kt=16;function mt(n,{name:t,i:e,
j:s},i){let o=n.value(t,e,s),l=n.method.matrices[t].columns==="classes";return{colour:o<0?$e:l?P(n.classes[s].colour):Ee,
strength:Math.ceil(Kt*Math.min(Math.abs(o)/i||0,1))/Kt}}var It=class{constructor(t,e){this.stage=t,this.canvas=c("canvas"),this.marks=c("span"),this.frame=c("span",{class:"gv-s\
teps-thumbnail"},this.canvas,this.marks),this.element=m(c("span",{},c("span",{},this.frame),t.name),t.title,e),this.element.
dataset.stage=t.key,this.marked=""}draw(t){let{canvas:e,stage:s}=this,{rows:i,columns:o,largest:l}=t.table(s.result);(e.
width!==o.length||e.height!==i.length)&&([e.width,e.height]=[o.length,i.length],this.frame.style.cssText=`--columns: ${o.
length}; --rows: ${i.length}`);let r=Uint32Array.from(i.flatMap(a=>o.map(u=>mt(t,{name:s.result,i:a,j:u},l))),({colour:a,
strength:u})=>a|220*u<<24),h=new ImageData(new Uint8ClampedArray(r.buffer),o.length);L(e,{willReadFrequently:!0}).putImageData(
h,0,0)}light(t,{cell:e,inputs:s}){let i=this.stage.result,o=t.method.matrices[i],l=[{name:i,i:e.i,j:e.j,colour:"currentC\
olor"},{name:i,i:e.j,j:e.i,colour:"currentColor"}].filter(a=>t.isSameEntry(e,a)),r=[...s,...l].filter(a=>a.name===i&&t.has(
a)),h=r.map(({i:a,j:u,colour:d})=>{let[p,f]=[t.indices(o.rows).indexOf(a),t.indices(o.columns).indexOf(u)];return`--row:\
 ${p}; --column: ${f}; color: ${d}`});`${h}`!==this.marked&&(this.marked=`${h}`,this.marks.replaceChildren(...h.map(a=>c(
"i",{style:a}))),this.element.dataset.lit=[...new Set(r.map(({i:a,j:u})=>`${a},${u}`))].join(" "))}},ft=class{constructor(t,e){
this.thumbnails=t.stages.map(i=>new It(i,()=>e(i.key)));let s=this.thumbnails.map(({element:i})=>i);this.element=c("nav",
{"aria-label":"Stages"},...s)}draw(t,e){for(let s of this.thumbnails){let{element:i,stage:o}=s;o===e&&i.ariaCurrent!=="s\
tep"&&(this.element.scrollLeft=i.offsetLeft-this.element.clientWidth/2),i.ariaCurrent=o===e?"step":null,s.draw(t)}}light(t,e){
for(let s of this.thumbnails)s.light(t,e)}};var Ce=7;function C(n,...t){let e=document.createElementNS("http://www.w3.org/1998/Math/MathML",n);return e.append(...t),
e}var gt={};function J(n){if(n in gt)return gt[n];let t=c("template");return t.innerHTML=n,gt[n]=t.content.querySelector(
"mrow"),gt[n]}function wt(...n){let t=C("math",...n);return t.setAttribute("displaystyle","true"),t}function Z(n){let t=C(
"mo",n);return t.setAttribute("stretchy","false"),t}function Wt(n,t=4){return Number.isNaN(n)?"undefined":Number.isFinite(
n)?w(n,t):"\u221E"}function Vt(n,t=4){let[e,s]=Wt(n,t).split(/e(?=−?\d)/);if(!s)return C("mn",e);let i=C("msup",C("mn",
"10"),C("mn",s));return C("mrow",C("mn",e),Z("\xD7"),i)}var tt=class{constructor(t,e){this.worked=t,this.cell=e,this.inputs=
[],this.digits=4}resolve(t,e=0){let{i:s,j:i}=this.cell,o={i:s,j:i,m:e,0:0,1:1,"i-1":s-1,"i+1":s+1},[l,...r]=t.split(/\s/),
[h=0,a=0]=r.map(u=>o[u]??this.worked.value(u,0,i));return{name:l,i:h,j:a}}valueAt(t,e=0){let{name:s,i,j:o}=this.resolve(
t,e);return this.worked.value(s,i,o)}read(t,e=0){let s=this.resolve(t,e);if(!(s.name in this.worked.method.matrices))return"";
let i=[...new Set([...this.inputs,s].map(({name:l})=>l))],o=Nt[i.indexOf(s.name)%Nt.length];return this.inputs.push({...s,
colour:o}),o}heading(t){let{worked:e,cell:s}=this;if(t!=="i"&&t!=="j")return`${e.value(t)}`;let{rows:i,columns:o}=e.method.
matrices[s.name];return e.heading(t==="i"?i:o,s[t])}words(t){return t.replace(/\[\[(.*?)\]\]/g,(e,s)=>s.startsWith("#")?
this.heading(s.slice(1)):(this.read(s),Wt(this.valueAt(s))))}fill(t,e,s=0){let i=[...t.children],o=[];for(let l=i.shift();l;l=
i.shift()){let r=l.localName==="mtext"?l.textContent??"":"",[,h,a]=r.match(/^@(sum|list)\s(.*)/)??[];if(h){let u=i.shift(),
d=this.worked.indices("points").filter(p=>this.valueAt(a,p)!==0).map(p=>[Z(h==="sum"?"+":","),...this.fill(u,e,p)]);o.push(
...d.length?d.flat().slice(1):[C("mn","0")])}else if(r.startsWith("@#"))o.push(C("mn",this.heading(r.slice(2))));else if(r.
startsWith("@"))o.push(this.input(r.slice(1),l,e,s));else{let u=l.cloneNode(!l.children.length);u.append(...this.fill(l,
e,s)),o.push(u)}}return o}input(t,e,s,i){let{worked:o}=this,[l,r]=[this.resolve(t,i),this.valueAt(t,i)],h=s&&l.name in o.
method.matrices,a=h?Xt(o,l):[Vt(r,this.digits)],u=e.parentElement?.localName==="msup",d=h?a.length>1:a[0].localName==="m\
row";(!h&&r<0||u&&d)&&(a=[Z("("),...a,Z(")")]);let p=C("mrow",...a),f=this.read(t,i);return f&&p.setAttribute("style",`-\
-input: ${f}`),p}};function Xt(n,t){let{entry:e}=n.method.matrices[t.name];return new tt(n,t).fill(J(e),!0)}function et(n,t){
let{symbol:e}=n.method.matrices[t];return wt(...new tt(n,{name:t,i:0,j:0}).fill(J(e),!0))}function j(n,...t){let e=c("sp\
an",{},...t);e.textContent!==n.textContent&&n.replaceChildren(...e.childNodes)}function Yt(n){return wt(J(n).cloneNode(!0))}
function yt(n,t){let e=[[]];for(let s of n)e.at(-1)?.push(s),s.localName==="mo"&&/^[+,]$/.test(s.textContent??"")&&(s.setAttribute(
"form","infix"),e.push([]));return c("span",{"data-role":t},...e.map(s=>wt(...s)))}function Qt(n,t){let e=new tt(n,t),{formulas:s}=n.
method.matrices[t.name],i=s.find(({if_zero:h})=>!h||e.valueAt(h)===0)??s[0];e.digits=i.digits;let o=[yt(Xt(n,t),"entry")];
if(i.mathml){let h=yt(e.fill(J(i.mathml),!1),"numbers");e.inputs.length<=Ce&&o.push(yt(e.fill(J(i.mathml),!0),"symbols")),
o.push(h)}let l=()=>wt(Z("=")),r=yt([Vt(n.value(t.name,t.i,t.j))],"value");for(let h of i.reads)for(let a of n.indices("\
points"))e.read(h,a);return{words:e.words(i.words),equation:[...o.flatMap(h=>[l(),h]).slice(1),c("span",{},l(),r)],inputs:e.
inputs}}function y(n,t={},...e){let s=document.createElementNS("http://www.w3.org/2000/svg",n);for(let[i,o]of Object.entries(t))
s.setAttribute(i,`${o}`);return s.append(...e),s}var[G,st,Dt,Le]=[100,24,9,42],it=12,bt=class{constructor({plane:t,classes:e}){this.plane=t,this.classes=e,this.segments=
[],this.places=[],this.discs=y("g");let s=Array.from({length:it+1},(l,r)=>y("path",{class:"gv-steps-edge","stroke-width":.8+
3.4*r/it,"stroke-opacity":.14+.56*r/it}));this.edges=y("g",{},...s),this.lit=y("g"),this.points=y("g"),this.value=y("g"),
this.isDirected=!1,this.key=c("small",{class:"gv-steps-key"});let[i,o]=t.map(l=>l*G+2*st);this.element=y("svg",{class:"g\
v-steps-picture",viewBox:`0 0 ${i} ${o}`,role:"group","aria-label":"The points and their graph"},...this.grid(),this.discs,
this.edges,this.lit,this.points,this.value)}toScreen([t,e]){return[st+t*G,st+(this.plane[1]-e)*G]}toData([t,e]){return[(t-
st)/G,this.plane[1]-(e-st)/G]}grid(){let[t,e]=this.toScreen([0,0]),[s,i]=this.toScreen(this.plane);return this.plane.flatMap(
(o,l)=>Array.from({length:o+1},(r,h)=>{let[a,u]=this.toScreen(l?[0,h]:[h,0]),d=y("path",{d:l?`M${t} ${u}H${s}`:`M${a} ${i}\
V${e}`}),p=l?{x:a-12,y:u+4}:{x:a,y:u+17};return y("g",{class:"gv-steps-grid"},d,y("text",p,`${h}`))}))}draw(t,e,s,i){for(this.
places=s.map(o=>this.toScreen(o)),this.drawDiscs(t,e.discs),this.drawEdges(t,e.edges),this.drawKey(t,e);this.points.children.
length>s.length;)this.points.lastElementChild?.remove();this.places.forEach(([o,l],r)=>{let h=t.example.labels[r],a=this.
classes[h>=0?h:t.leadingClass(e.discs,r)],u=h>=0?"star":a?.shape??"circle",d=h>=0?1.9*Dt:Dt,p=this.points.children[r]??this.
points.appendChild(y("g",{tabindex:0,role:"button","data-point":r})),f=h>=0?`, labelled ${a.name}`:"";p.ariaLabel=`Point\
 ${r+1} at ${s[r].join(", ")}${f}`,p.ariaPressed=`${r===i}`,p.setAttribute("transform",`translate(${o} ${l})`);let v=`${u}\
 ${a?.name}`,k=this.numberOffset(r);p.querySelector("text")?.setAttribute("transform",k),p.getAttribute("data-look")!==v&&
(p.setAttribute("data-look",v),p.replaceChildren(y("circle",{r:2.3*Dt}),y("path",{d:E(u,0,0,d),style:`fill: ${a?.colour??
"var(--gv-neutral)"}`}),y("text",{transform:k},`${r+1}`),y("text",{y:5,class:"gv-steps-sign"},h>=0?a.name:"")))})}drawKey(t,{
edges:e,discs:s}){let i=this.isDirected?" \xB7 arrows, row to column: ":" \xB7 line width: ";j(this.key,"\u2605 labelled",
...e?[i,et(t,e)]:[],...s?[" \xB7 area: ",et(t,s)]:[])}numberOffset(t){let[e,s]=this.places[t],o=this.places.map(a=>[a[0]-
e,a[1]-s]).sort((a,u)=>Math.hypot(...a)-Math.hypot(...u)).slice(1,5),l=a=>Math.max(...o.map(([u,d])=>Math.cos(Math.atan2(
d,u)-a))),r=Array.from({length:12},(a,u)=>u*Math.PI/6),[h]=r.sort((a,u)=>l(a)-l(u));return`translate(${27*Math.cos(h)} ${27*
Math.sin(h)+6})`}drawDiscs(t,e){let{values:s,largest:i}=e?t.table(e):{values:[],largest:1},o=s.flatMap((l,r)=>l.map((h,a)=>{
let[u,d]=this.places[r],p=Le*Math.sqrt(Math.max(h,0)/i),[f,v]=l.length>1?[`M${u} ${d-p}a${p} ${p} 0 0 ${a} 0 ${2*p}Z`,this.
classes[a].colour]:[E("circle",u,d,p),"var(--accent)"];return y("path",{d:f,class:"gv-steps-disc",style:`color: ${v}`})}));
this.discs.replaceChildren(...o)}drawEdges(t,e){this.isDirected=t.method.isDirected&&e!=="M"&&e!=="";let{values:s}=t.table(
e||"d"),i=s.flatMap((r,h)=>r.flatMap((a,u)=>a>0&&(this.isDirected||h<u)?[{i:h,j:u,value:a}]:[])),o=Math.max(...i.map(({value:r})=>r));
this.segments=i.map(({i:r,j:h})=>this.segment(r,h));let l=Array.from({length:it+1},()=>"");for(let[r,{value:h}]of i.entries()){
let a=e?e==="N"?.4:h/o:0;l[Math.round(it*a)]+=this.path(this.segments[r])}for(let[r,h]of l.entries())this.edges.children[r].
setAttribute("d",h)}segment(t,e){let[[s,i],[o,l]]=[this.places[t],this.places[e]],r=Math.hypot(o-s,l-i),[h,a]=[(o-s)/r,(l-
i)/r],[u,d]=this.isDirected?[5.5,Math.min(15,r/3)]:[0,0];return{i:t,j:e,from:[s+d*h-u*a,i+d*a+u*h],to:[o-d*h-u*a,l-d*a+u*
h]}}path({from:t,to:e},s=this.isDirected){let i=Math.atan2(e[1]-t[1],e[0]-t[0]),o=l=>[e[0]-9*Math.cos(i+l),e[1]-9*Math.sin(
i+l)];return M([t,e])+(s?M([o(.45),e,o(-.45)]):"")}light(t,{cell:e,inputs:s}){let i=t.pointsOf(e),o=[];for(let{name:r,i:h,
j:a,colour:u}of s)if(r==="radius"){let[d,p]=this.places[h];o.push(y("circle",{cx:d,cy:p,r:G*t.value(r,h),class:"gv-steps\
-guide"}))}else t.isPairwise(r)&&h!==a&&o.push(this.litEdge(h,a,u));let l=t.value(e.name,e.i,e.j);if(this.value.replaceChildren(),
i.length===2&&e.i!==e.j){let r=this.litEdge(e.i,e.j,"currentColor");r.setAttribute("data-lit",`${e.i},${e.j}`),o.push(r);
let{from:h,to:a}=this.segment(e.i,e.j),[u,d]=[a[0]-h[0],a[1]-h[1]],p=1/Math.hypot(u,d),f={x:h[0]+u/2-32*p*d,y:h[1]+d/2+17*
p*u+5};this.value.append(y("text",{...f,class:"gv-steps-value"},w(l)))}this.lit.replaceChildren(...o);for(let[r,h]of[...this.
points.children].entries())h.toggleAttribute("data-lit",i.includes(r))}litEdge(t,e,s){let i=!this.isDirected||this.segments.
some(l=>l.i===t&&l.j===e),o=`stroke: ${s}; stroke-width: ${i?4:2}; stroke-dasharray: ${i?"none":"3 6"}`;return y("path",
{d:this.path(this.segment(t,e),i&&this.isDirected),class:"gv-steps-edge",style:o})}};var Rt={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]};function Oe(n,t){let e=Math.abs(n);return Number.
isFinite(n)?e===0||t===0?`${n}`:e>=1e3||t>3&&e<1e-4?w(n,1,!0):n.toFixed(e>=10?1:t).replace("-","\u2212"):Number.isNaN(n)?
"":"\u221E"}var xt=class{constructor(t,e,s){let i=t.method.matrices[e],{rows:o,columns:l}=t.table(e);this.name=e,this.decimals=
Math.min(i.decimals,l.length>9?2:1/0);let r=Math.max(l.length>9||!this.decimals?.62:1,(this.decimals+2)/5)+(l.length<3?.25:
0);this.width=l.length*r+.5,this.height=o.length,this.cells=o.map(p=>l.map(f=>({cell:{name:e,i:p,j:f},element:c("td",{tabindex:-1,
"data-i":p,"data-j":f}),background:""})));let h=c("td",{class:"gv-steps-corner"},i.rows==="steps"?"t":"");this.rowHeadings=
o.map(p=>c("th",{scope:"row"},t.heading(i.rows,p))),this.columnHeadings=l.map(p=>c("th",{scope:"col"},t.heading(i.columns,
p)));let a=this.cells.map((p,f)=>{let k={class:f>0&&o[f]>o[f-1]+1?"gv-steps-gap":""};return c("tr",k,this.rowHeadings[f],
...p.map(({element:I})=>I))}),u=`${e}: ${i.title}`,d=c("table",{role:"grid","aria-label":u},c("tr",{},h,...this.columnHeadings),
...a);this.symbol=c("span"),this.element=c("figure",{"data-matrix":e,style:`--cell-units: ${r}; --width-units: ${this.width}`},
c("figcaption",{},this.symbol,c("small",{},i.title)),d),this.listen(d,s)}listen(t,e){this.cells.forEach((s,i)=>{s.forEach(
({cell:o,element:l},r)=>{l.addEventListener("pointermove",()=>e(o)),l.addEventListener("focus",()=>e(o,!0)),l.addEventListener(
"click",()=>e(o,!0)),l.addEventListener("keydown",h=>{let a=Rt[h.key];!a||h.altKey||(h.preventDefault(),this.cells[i+a[1]]?.[r+
a[0]]?.element.focus())})})}),t.addEventListener("pointerleave",()=>e(null))}draw(t,e){let{largest:s}=t.table(this.name);
j(this.symbol,et(t,this.name));for(let i of this.cells.flat()){let{cell:o,element:l}=i,r=t.value(o.name,o.i,o.j);g(l,Oe(
r,this.decimals));let{colour:h,strength:a}=mt(t,o,s),u=z(h).replace(")",`,${a/2})`);i.background!==u&&(l.style.backgroundColor=
u),i.background=u,l.classList.toggle("gv-steps-zero",r===0),l.classList.toggle("gv-steps-larger",e&&t.leadingClass(o.name,
o.i)===o.j)}}light(t,{cell:e,inputs:s}){let i=s.filter(({name:r})=>r===this.name);this.element.style.setProperty("--inpu\
t",i[0]?.colour??"");let[o,l]=[this.cells[0][0].element,[-1,-1]];this.cells.forEach((r,h)=>{r.forEach(({cell:a,element:u},d)=>{
let p=e.name===a.name&&e.i===a.i&&e.j===a.j,f=i.some(({i:I,j:K})=>I===a.i&&K===a.j),v=t.isSameEntry(e,a),k=p?"pointed":f?
"input":v?"edge":"";u.dataset.lit!==k&&(u.dataset.lit=k),u.tabIndex===0&&(u.tabIndex=-1),p&&([o,l]=[u,[h,d]])})}),o.tabIndex=
0,[this.rowHeadings,this.columnHeadings].forEach((r,h)=>{for(let[a,u]of r.entries())u.classList.toggle("gv-steps-larger",
a===l[h])})}};var[Te,Pe,Ne]=[20,12,3];function Ie([n,t],{from:e,to:s}){let[i,o]=[s[0]-e[0],s[1]-e[1]],l=((n-e[0])*i+(t-e[1])*o)/(i*i+o*
o||1),r=Math.min(Math.max(l,0),1);return Math.hypot(n-e[0]-r*i,t-e[1]-r*o)}function Zt(n,t){return n.indexOf(Math.min(t,
...n))}function Jt(n,t){let{element:e}=n,{editor:s}=t,i=null,o=({clientX:a,clientY:u})=>{let{x:d,y:p}=new DOMPoint(a,u).
matrixTransform(e.getScreenCTM()?.inverse());return[d,p]},l=([a,u])=>Zt(n.places.map(d=>Math.hypot(d[0]-a,d[1]-u)),Te),r=(a,u)=>{
let d=l(a),p=n.segments[Zt(n.segments.map(f=>Ie(a,f)),Pe)];return e.style.cursor=d>=0&&s?"grab":d>=0||p?"pointer":"",d>=
0?t.pointAtPoint(d,u):p?t.pointAtEdge(p.i,p.j,u):t.pointAtNothing(),d};e.addEventListener("pointerdown",a=>{let u=o(a),d=r(
u,!0);d<0||!s||a.button||(i={i:d,start:u,origin:n.places[d],hasMoved:!1},e.setPointerCapture(a.pointerId))}),e.addEventListener(
"touchstart",a=>i&&a.preventDefault(),{passive:!1}),e.addEventListener("pointermove",a=>{let u=o(a);if(!i)return void r(
u,!1);let[d,p]=[u[0]-i.start[0],u[1]-i.start[1]];i.hasMoved||=Math.hypot(d,p)>Ne,i.hasMoved&&s?.move(i.i,n.toData([i.origin[0]+
d,i.origin[1]+p]),!0)}),e.addEventListener("lostpointercapture",({target:a})=>{a===e&&(i?.hasMoved&&s?.endDrag(),i=null)}),
e.addEventListener("pointerleave",()=>t.pointAtNothing()),e.addEventListener("dblclick",a=>{l(o(a))<0&&s?.add(n.toData(o(
a)))});let h=({target:a})=>[...n.points.children].indexOf(a);n.points.addEventListener("focusin",a=>{!i&&h(a)>=0&&t.pointAtPoint(
h(a),!0)}),e.addEventListener("keydown",a=>{let[u,d]=[h(a),Rt[a.key]],p={"+":0,"=":0,"-":1,0:-1}[a.key];if(!(u<0||!s||a.
ctrlKey||a.metaKey||a.altKey)){if(d){let[f,v]=s.example.points[u];s.move(u,[f+d[0]/10,v-d[1]/10],!1)}else if(p!==void 0)
s.label(u,p);else if(a.key==="Delete"||a.key==="Backspace")s.remove(u);else return;a.preventDefault()}})}var te=.1,vt=class{constructor(t){this.page=t,this.name=c("b"),this.labelButtons=[0,1,-1].map(e=>{let s=t.description.classes[e]?.
name,i=s?`Give the point the label ${s}`:"Take the point\u2019s label away";return{label:e,element:m(s??"No label",i,()=>this.
label(t.selected,e))}}),this.element=c("div",{class:"gv-steps-buttons"},this.name,...this.labelButtons.map(({element:e})=>e),
m("Remove","Remove the point (Delete)",()=>this.remove(t.selected)),m("Add point","Or double-click in the picture",()=>this.
add(this.emptiestPlace())))}get example(){return this.page.example}refresh(){g(this.name,`Point ${this.page.selected+1}`);
for(let{label:t,element:e}of this.labelButtons)b(e,this.example.labels[this.page.selected]===t)}rounded(t){let{plane:e}=this.
page.description;return t.map((s,i)=>Math.round(100*x(s,0,e[i]))/100)}clearance([t,e],s=-1){let i=this.example.points.filter(
(o,l)=>l!==s);return Math.min(...i.map(o=>Math.hypot(o[0]-t,o[1]-e)))}emptiestPlace(){let[t,e]=this.page.description.plane,
s=[];for(let i=.5;i<t;i+=.3)for(let o=.4;o<e-.3;o+=.3)s.push([i,o]);return s.sort((i,o)=>this.clearance(o)-this.clearance(
i))[0]}move(t,e,s){let i=this.rounded(e);this.clearance(i,t)<te-1e-9||this.page.change({points:this.example.points.with(
t,i)},s)}endDrag(){this.page.change({})}add(t){let{points:e,labels:s}=this.example,[i,o]=[this.rounded(t),this.page.description.
pointCounts[1]];if(e.length>=o)return this.page.notify(`The page has room for ${o} points.`);this.clearance(i)<te||(this.
page.selected=e.length,this.page.change({points:[...e,i],labels:[...s,-1]}))}remove(t){let{points:e,labels:s}=this.example,
[i]=this.page.description.pointCounts;if(e.length<=i)return this.page.notify(`The example needs at least ${i} points.`);
this.apply({points:e.toSpliced(t,1),labels:s.toSpliced(t,1)},t)}label(t,e){this.apply({labels:this.example.labels.with(t,
e)},t)}apply(t,e){let s=this.page.description.classes.find((i,o)=>!t.labels.includes(o));if(!s)return this.page.change(t);
this.page.notify(`Point ${e+1} has the only label ${s.name}. Give that label to another point first.`)}};var De=600,kt=class{constructor(t){this.page=t,this.timer=0,this.sliders=t.description.sliders.map(s=>new Q(this.specOf(
s),(i,o)=>this.set(s,i,o)));let e=this.sliders.map(({element:s})=>s);this.play=m("Play","Play or pause the steps (Space)",
()=>this.togglePlay()),this.step=c("div",{class:"gv-steps-step"},this.play,...e.splice(-1)),this.element=c("div",{class:"\
gv-sliders"},...e)}specOf(t){let{example:e,description:s}=this.page,{name:i,stops:o,title:l}=t,r=e.points.length-1;return{
...t,help:l,value:i==="k"?Math.min(Number(e.k),r):e[i],stops:i==="k"?o.slice(0,r):o,hasAuto:i==="r",autoValue:null,used:i===
"t"||s.methods[e.method].sliders.includes(i)}}set(t,e,s){let i=this.specOf(t),{stops:o,name:l,symbol:r}=i,h=e;e!=="auto"&&
(h=this.page.description.isPrecomputed||l==="k"||l==="t"?o[ut(i,e)]:x(e,Number(o[0]),Number(o.at(-1)))),this.page.change(
{[l]:h},s),h!==e&&this.page.notify(`The nearest value that ${r} can take here is ${h}.`)}togglePlay(){if(this.timer)return this.
pause();let{page:t}=this,{stops:e}=t.description.sliders[this.sliders.length-1];t.example.t===e.at(-1)&&t.change({t:e[0]},
!0),g(this.play,"Pause"),this.timer=setInterval(()=>{let s=e.find(i=>i>t.example.t);s&&t.root.isConnected?t.change({t:s},
!0):this.pause()},De)}pause(){clearInterval(this.timer),this.timer=0,g(this.play,"Play"),this.page.root.isConnected&&this.
page.change({})}refresh(){let{description:t,stage:e}=this.page;for(let[s,i]of this.sliders.entries())i.refresh(this.specOf(
t.sliders[s]));this.step.hidden=!e.iterates,this.timer&&!e.iterates&&this.pause()}};var[N,q,nt,S]=[46,288,14,214];function U(n,t,e,s="middle",i=""){return y("text",{x:n,y:t,"text-anchor":s,style:i&&`fill:\
 ${i}`},e)}function ee(n,t,e,s){let i=M([[N,nt],[N,S],[q,S]]),o=y("svg",{viewBox:"0 0 300 252",role:"img","aria-label":n},
y("path",{d:i,class:"gv-steps-axis"}),U(N-5,S+4,"0","end"),U(N-5,nt+4,w(e,2),"end"),U((N+q)/2,248,t),...s);return[c("fig\
caption",{},c("small",{},n)),o]}function Re(n,t){let e=Object.keys(n.numbers.L).map(Number),s=e.length-1,i=Math.max(1e-300,
...e.flatMap(a=>[0,1].map(u=>n.value("L",a,u)))),o=a=>N+(q-N)*a/s,l=(a,u)=>[o(a),S-(S-nt)*n.value("L",a,u)/i],r=n.classes.
flatMap(({name:a,colour:u,shape:d},p)=>{let f=n.value("stop",0,p),[v,k]=l(f,p),I=S-34+20*p;return[y("path",{d:M(e.map(K=>l(
K,p))),class:"gv-steps-curve",stroke:u,"stroke-dasharray":p?"6 3":"none"}),y("path",{d:E(d,v,k,5.5)+E(d,q-6,I-4,5),fill:u}),
U(q-17,I,`L${a} stops at t = ${f}`,"end",u)]});n.method.matrices[t.name].rows==="steps"&&r.unshift(y("path",{d:`M${o(t.i)}\
 ${nt}V${S}`,class:"gv-steps-guide"}));let h=[0,s>>1,s].map(a=>U(o(a),S+16,`${a}`));return ee("L at each step","step t",
i,[...h,...r])}function _e(n,t){let e=n.indices("points"),s=h=>[0,1].map(a=>n.value("mixture",h,a)),i=Math.max(...e.flatMap(
h=>[n.value("density",h),s(h)[0]+s(h)[1]])),[o,l]=[(q-N)/e.length,(S-nt)/i],r=e.flatMap(h=>{let a=N+o*(h+.5),[u,d]=s(h).
map(k=>k*l),p=n.pointsOf(t).includes(h)?1:.6,f=(k,I,K)=>y("rect",{x:a-.32*o,y:I,width:.64*o,height:K,opacity:p,fill:n.classes[k].
colour}),v=`M${a-.44*o} ${S-n.value("density",h)*l}h${.88*o}`;return[f(0,S-u,u),f(1,S-u-d,d),y("path",{d:v,class:"gv-ste\
ps-curve",stroke:"currentColor"}),U(a,S+16,`${h+1}`)]});return ee("the fitted mixture (bars) and the degrees (lines)","p\
oint",i,r)}var se={curves:Re,mixture:_e};var[Be,He]=[.45,7],Mt=class{constructor(t){this.pointAt=t,this.tables=[],this.layout="",this.heading=c("header",{"aria-l\
ive":"polite"}),this.matrices=c("div",{class:"gv-steps-matrices"}),this.chart=c("figure",{class:"gv-steps-chart"}),this.
words=c("p"),this.equation=c("div",{class:"gv-steps-equation"}),this.worked=c("div",{class:"gv-steps-worked",role:"statu\
s"},this.words,this.equation)}draw(t,e){let s=e.shown.split(" ").map(l=>l.split("/")),i=s.flat().map(l=>{let{rows:r,columns:h}=t.
table(l);return[r,h]}),o=JSON.stringify([e.equation,i]);o!==this.layout&&this.build(t,e,s),this.layout=o;for(let l of this.
tables)l.draw(t,l.name===e.discs)}build(t,e,s){let i=t.method.stages.indexOf(e)+1;this.heading.replaceChildren(c("div",{},
c("h2",{},`${i}. ${e.title}`),c("p",{},e.sentence)),c("div",{class:"gv-steps-printed"},Yt(e.equation),c("small",{},e.source)));
let o=s.map(h=>h.map(a=>new xt(t,a,this.pointAt)));this.tables=o.flat();for(let{name:h,element:a}of this.tables)a.classList.
toggle("gv-steps-result",h===e.result);let l=o.map(h=>Math.max(...h.map(({width:a})=>a)));e.chart&&l.push(He);let{style:r}=this.
matrices;r.setProperty("--total-units",`${l.reduce((h,a)=>h+a+Be,0)}`),r.setProperty("--widest-units",`${Math.max(...l)}`),
r.setProperty("--rows",`${Math.max(...this.tables.map(({height:h})=>h))}`),this.matrices.replaceChildren(...o.map(h=>c("\
div",{},...h.map(({element:a})=>a))),...e.chart?[this.chart]:[])}light(t,e,s){let{words:i,equation:o,inputs:l}=Qt(t,s);g(
this.words,i),j(this.equation,...o),this.equation.style.setProperty("--letters",`${this.equation.textContent?.length}`);
for(let r of this.tables)r.light(t,{cell:s,inputs:l});return e.chart&&this.chart.replaceChildren(...se[e.chart](t,s)),{cell:s,
inputs:l}}};var ot=class{constructor(t,e,s){this.classes=t.classes,this.example=e,this.numbers=s,this.method=t.methods[e.method]}value(t,e=0,s=0){
return Number(this.numbers[t][e]?.[s])}indices(t){if(t==="steps"||t==="labelled")return this.numbers[t][0].map(Number);let e=t===
"points"?this.example.points.length:t==="single"?1:2;return Array.from({length:e},(s,i)=>i)}heading(t,e){return t==="cla\
sses"?this.classes[e].name:t==="coordinates"?"xy"[e]:t==="single"?"":`${t==="steps"?e:e+1}`}table(t){let e=this.method.matrices[t],
[s,i]=[this.indices(e.rows),this.indices(e.columns)],o=s.map(r=>i.map(h=>this.value(t,r,h))),l=Math.max(1e-300,...o.flat().
filter(Number.isFinite).map(Math.abs));return{rows:s,columns:i,values:o,largest:l}}isPairwise(t){return this.method.matrices[t]?.
columns==="points"}has({name:t,i:e,j:s}){let i=this.method.matrices[t];return!!i&&this.indices(i.rows).includes(e)&&this.
indices(i.columns).includes(s)}pointsOf({name:t,i:e,j:s}){let{rows:i,columns:o}=this.method.matrices[t],l=r=>r==="points"||
r==="labelled";return[...l(i)?[e]:[],...l(o)?[s]:[]]}isSameEntry(t,{name:e,i:s,j:i}){let o=s===t.i&&i===t.j;return!this.
isPairwise(t.name)||!this.isPairwise(e)?o&&e===t.name:o||!this.method.isDirected&&s===t.j&&i===t.i}leadingClass(t,e){if(this.
method.matrices[t]?.columns!=="classes")return-1;let[s,i]=[0,1].map(o=>this.value(t,e,o));return s===i?-1:+(i>s)}};var ie="Point at a number or an edge, and click to follow it.",St=class{constructor(t,e,s,i,o){this.description=e,this.onChange=
o,this.example=s,this.worked=new ot(e,s,i),this.chosen=new pt,this.selected=Math.min(this.chosen.point,s.points.length-1),
this.frame=0,this.drawn=void 0,this.root=c("div",{class:"gv-player gv-steps","data-testid":"gsvis-steps"}),this.presenter=
new Y(this.root,()=>this.redraw()),this.picture=new bt(e),this.editor=e.isPrecomputed?null:new vt(this),this.settings=new kt(
this),this.view=new Mt((l,r)=>this.pointAt(l,r)),this.hint=c("small",{role:"status",class:"gv-steps-hint"}),this.back=m(
"Back","The previous stage (Page Up)",()=>this.turn(-1)),this.next=m("Next","The next stage (Page Down)",()=>this.turn(1)),
this.methods=Object.entries(e.methods).map(([l,r])=>({key:l,element:m(r.title,`Work through ${r.title}`,()=>this.change(
{method:l,stage:""})),overview:new ft(r,h=>this.change({stage:h}))})),this.build(),this.listen(),t.append(this.root),this.
notify(""),this.draw()}build(){let{view:t,settings:e,description:s}=this,i=new dt(()=>{let{name:r}=this.chosen.in(this.worked,
this.stage);return{...this.worked.method.matrices[r],...this.worked.table(r)}}),o=m("Reset","Go back to the first points\
 and settings",()=>{let{method:r,stage:h}=this.example;this.change({...s.start,method:r,stage:h})}),l=(r,...h)=>c("div",
{class:`gv-steps-${r}`},...h);this.next.classList.add("gv-steps-next"),this.root.append(l("side",l("methods",...this.methods.
map(({element:r})=>r)),l("plane",this.picture.element),this.picture.key,...this.editor?[this.editor.element]:[],this.hint,
e.element,l("footer",o,i.element,this.presenter.button)),l("main",l("stages",this.back,...this.methods.map(({overview:r})=>r.
element),this.next),t.heading,t.matrices,e.step,t.worked))}listen(){Jt(this.picture,{editor:this.editor,pointAtNothing:()=>this.
pointAt(null),pointAtPoint:(s,i)=>{i&&(this.selected=s),this.pointAt(this.chosen.about(this.worked,this.stage,s),i)},pointAtEdge:(s,i,o)=>{
let{result:l,edges:r}=this.stage;this.pointAt({name:this.worked.isPairwise(l)?l:r||"d",i:s,j:i},o)}});let t=new AbortController,
{signal:e}=t;addEventListener("keydown",s=>this.root.isConnected?this.press(s):t.abort(),{signal:e}),addEventListener("p\
ointerdown",({target:s})=>{for(let i of this.root.querySelectorAll("details[open]"))i.toggleAttribute("open",s instanceof
Node&&i.contains(s))},{signal:e})}press(t){if(t.defaultPrevented||t.ctrlKey||t.metaKey||t.altKey)return;let e=t.target,s=e.
matches("textarea, input[type=text]"),i=s||e.matches("input"),o=!s&&this.stage.iterates&&(()=>this.settings.togglePlay()),
r={pageup:()=>this.turn(-1),pagedown:()=>this.turn(1),arrowleft:!i&&(()=>this.turn(-1)),arrowright:!i&&(()=>this.turn(1)),
" ":!e.matches("button, summary")&&o,b:o,".":o,f:!s&&(()=>this.presenter.set(!this.presenter.on)),escape:this.presenter.
on&&(()=>this.presenter.set(!1))}[t.key?.toLowerCase()];r&&(t.preventDefault(),r())}get stage(){let{stages:t}=this.worked.
method,{stage:e}=this.example.method===this.worked.example.method?this.example:this.worked.example;return t.find(({key:s})=>s===
e)??t[0]}turn(t){let{stages:e}=this.description.methods[this.example.method],s=Math.max(e.findIndex(({key:i})=>i===this.
example.stage),0);e[s+t]&&this.change({stage:e[s+t].key})}change(t,e=!1){this.setExample({...this.example,...t}),this.onChange(
this.example,e)}setExample(t){(t.stage!==this.example.stage||t.method!==this.example.method)&&(this.chosen.kept=this.chosen.
hovered=null),this.example=t,this.selected=Math.min(this.selected,t.points.length-1),this.notify(""),this.redraw()}show(t,e){
this.worked=new ot(this.description,t,e),this.redraw()}pointAt(t,e=!1){!e&&JSON.stringify(t)===JSON.stringify(this.chosen.
hovered)||(t&&e?this.chosen.keep(this.worked,t):this.chosen.hovered=t,this.redraw())}notify(t){g(this.hint,t||(this.editor?
`Drag the points. ${ie}`:ie)),this.hint.classList.toggle("gv-steps-notice",!!t)}redraw(){this.root.dataset.busy="true",this.
frame||=requestAnimationFrame(()=>this.draw())}draw(){let{worked:t,stage:e,example:s,root:i}=this;this.frame=0;let o=s.points.
length===t.example.points.length;this.picture.draw(t,e,(o?s:t.example).points,this.selected),this.editor?.refresh(),this.
settings.refresh(),(this.drawn?.worked!==t||this.drawn.stage!==e)&&this.drawNumbers();let l=this.view.light(t,e,this.chosen.
in(t,e));this.picture.light(t,l);for(let{overview:r}of this.methods)r.element.hidden||r.light(t,l);i.dataset.stage=e.key,
i.dataset.busy=`${!ze(s,t.example)}`}drawNumbers(){let{worked:t,stage:e}=this;this.drawn={worked:t,stage:e},this.view.draw(
t,e),this.back.disabled=e===t.method.stages[0],this.next.disabled=e===t.method.stages.at(-1);for(let{key:s,element:i,overview:o}of this.
methods)o.element.hidden=s!==t.example.method,b(i,!o.element.hidden),o.element.hidden||o.draw(t,e)}};function ze(n,t){return Object.
keys(n).every(s=>s==="stage"||`${n[s]}`==`${t[s]}`)}var{description:ae,runs:Fe,arrays:je}=await qt(),{start:At,sliders:ne,methods:le}=ae;function oe(n){let t=le[n.method].sliders.
map(s=>n[s]),e=Object.entries(Fe[`${[n.method,...t,n.t]}`]);return Object.fromEntries(e.map(([s,i])=>[s,je[i]]))}function Ge(n){
let t=new URLSearchParams(location.search.match(/(?<=[?&])embed=[^&]*/)?.[0]);for(let e of["method","stage","k","sigma",
"r","a","t"])n[e]!==At[e]&&t.set(e,`${n[e]}`);history.replaceState(null,"",t.size?`?${t}`:location.pathname)}var Et=new URLSearchParams(
location.search),qe=Object.keys(le).find(n=>n===Et.get("method"))??At.method,Ue=Et.get("stage")??"";for(let n of["method",
"stage"])Et.delete(n);var{positions:Ke,note:We}=Ut(Et,{start:Object.fromEntries(ne.map(({name:n})=>[n,At[n]])),runs:[],stops:Object.
fromEntries(ne.map(({name:n,stops:t})=>[n,t]))}),re={...At,...Ke,method:qe,stage:Ue},Ve=document.querySelector("main")??
document.body,he=new St(Ve,ae,re,oe(re),(n,t)=>{he.show(n,oe(n)),t||Ge(n)});he.notify(We);
/*! Bundled license information:

gifenc/dist/gifenc.esm.js:
  (*! gifenc
  The MIT License (MIT)
  Copyright (c) 2017 Matt DesLauriers
  
  Permission is hereby granted, free of charge, to any person obtaining a copy
  of this software and associated documentation files (the "Software"), to deal
  in the Software without restriction, including without limitation the rights
  to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
  copies of the Software, and to permit persons to whom the Software is
  furnished to do so, subject to the following conditions:
  
  The above copyright notice and this permission notice shall be included in all
  copies or substantial portions of the Software.
  
  THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
  EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF
  MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT.
  IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM,
  DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR
  OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE
  OR OTHER DEALINGS IN THE SOFTWARE.
  
  *)
*/
